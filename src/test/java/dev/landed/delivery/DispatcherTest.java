package dev.landed.delivery;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.config.ConfigFile;
import dev.landed.delivery.kafka.KafkaDestination;
import dev.landed.event.Event;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.store.Store;
import dev.landed.store.Term;
import dev.landed.testing.ManualClock;
import dev.landed.testing.World;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The dispatcher and a real store, with attempts that end when and how the test says. */
class DispatcherTest {
    private static final Outcome OK = new Outcome.Delivered("ok");

    private final ManualClock clock = new ManualClock(World.START);
    private final Deque<Attempt> inFlight = new ArrayDeque<>();
    private Path directory;
    private Config config;
    private Dispatcher dispatcher;
    private long sequence;

    @AutoClose
    private Store store;

    private record Attempt(String to, Event event, CompletableFuture<Outcome> outcome) {}

    @BeforeEach
    void start(@TempDir Path temporary) throws Exception {
        directory = temporary;
        configure("hook: {catch-up: latest, kafka: {topic: old}}");
        store = Store.open(config.store(), "acme", clock);
        lead();
    }

    @Test
    void subjectsTakeTurnsAtAReceiverThatCannotKeepUp() {
        Map<String, Integer> received = new TreeMap<>();
        for (int second = 0; second < 100; second++) {
            if (second % 10 == 0) {
                IntStream.range(0, 20).forEach(table -> post("t" + table));
            }
            dispatcher.step();
            clock.advance(ofSeconds(1));
            received.merge(end(OK).subject(), 1, Integer::sum);
        }
        assertThat(received).hasSize(20);
        assertThat(received.values()).containsOnly(5);
    }

    @Test
    void aSubjectThatIsAlwaysSupersededInFlightDoesNotKeepTheFrontOrItsAge() {
        post("busy");
        dispatcher.step();
        clock.advance(ofSeconds(1));
        post("quiet");
        clock.advance(ofSeconds(1));
        post("busy");
        assertThat(backlog().oldest()).isEqualTo(World.START);

        assertThat(end(OK).subject()).isEqualTo("busy");
        assertThat(end(OK).subject()).isEqualTo("quiet");
        dispatcher.step();
        assertThat(backlog().oldest()).isEqualTo(World.START.plusSeconds(2));
    }

    @Test
    void theBacklogAgesWhileItsEventsAreSuperseded() {
        for (int minute = 0; minute < 5; minute++) {
            post("a");
            end(new Outcome.Unreachable("down"));
            clock.advance(ofMinutes(1));
        }
        assertThat(backlog()).isEqualTo(new Queues.Backlog(1, 0, World.START));
    }

    static List<Outcome> answers() {
        return List.of(
                new Outcome.Gone("HTTP 410"),
                new Outcome.Failed("HTTP 429", ofMinutes(60)),
                new Outcome.Unreachable("down"),
                new Outcome.Unsendable("too large"));
    }

    @ParameterizedTest
    @MethodSource("answers")
    void anAnswerAppliesToTheDestinationThatGaveIt(Outcome answer) throws Exception {
        post("a");
        dispatcher.step();
        configure("hook: {kafka: {topic: new}}");
        end(answer);
        dispatcher.step();

        assertThat(inFlight).extracting(Attempt::to).containsExactly("new");
        assertThat(fault("hook")).isEmpty();
    }

    @Test
    void aNewDestinationIsNotBoundByTheOldOnesRetryAfter() throws Exception {
        post("a");
        end(new Outcome.Failed("HTTP 429", ofMinutes(60)));
        dispatcher.step();
        configure("hook: {kafka: {topic: new}}");
        dispatcher.step();

        assertThat(inFlight).extracting(Attempt::to).containsExactly("new");
    }

    @Test
    void anEndpointThatAnswersGetsANewEventAtOnceThoughItRefusesFiveOthers() {
        failFiveSubjects(new Outcome.Failed("HTTP 500", Duration.ZERO));
        post("healthy");
        assertThat(end(OK).subject()).isEqualTo("healthy");
    }

    @Test
    void anEndpointThatIsSilentGetsOnlyProbes() {
        failFiveSubjects(new Outcome.Unanswered("No answer"));
        post("healthy");
        dispatcher.step();
        assertThat(inFlight).isEmpty();

        clock.advance(ofSeconds(1));
        assertThat(end(OK).subject()).isEqualTo("healthy");
    }

    @Test
    void aSubscriberThatMakesNoProgressHasAFaultUntilItDoes() {
        post("a");
        dispatcher.step();
        clock.advance(ofSeconds(29));
        dispatcher.step();
        assertThat(fault("hook")).isEmpty();

        clock.advance(ofSeconds(1));
        dispatcher.step();
        assertThat(fault("hook")).contains("taken no event for over 30s");

        end(OK);
        dispatcher.step();
        assertThat(fault("hook")).isEmpty();
    }

    @Test
    void aSubscriberWhoseTransportOrRowsAreBrokenStopsNoOther() throws Exception {
        configure("a: {kafka: {topic: broken}}, b: {kafka: {topic: damaged}}, c: {kafka: {topic: sound}}");
        post("a");
        sql("UPDATE deliveries SET attempts = 1, recent_attempts = '{' WHERE subscriber = 'b'");
        dispatcher.step();
        dispatcher.step();
        assertThat(inFlight).extracting(Attempt::to).containsExactly("damaged", "sound");
        assertThat(fault("a")).contains("IllegalStateException").doesNotContain("s3cret");
        assertThat(fault("b")).isEmpty();
    }

    @Test
    void aNewLeaderClearsAFaultOfTheStoreAndKeepsOneOfTheEndpoint() throws Exception {
        post("a");
        end(new Outcome.Unreachable("refused"));
        dispatcher.step();
        clock.advance(Term.LEASE);
        lead();
        dispatcher.step();
        assertThat(fault("hook")).isEqualTo("refused");

        end(OK);
        dispatcher.step();
        sql("ALTER TABLE deliveries RENAME TO away");
        dispatcher.step();
        assertThat(fault("hook")).startsWith("Landed could not work through its queue.");

        sql("ALTER TABLE away RENAME TO deliveries");
        clock.advance(Term.LEASE);
        lead();
        dispatcher.step();
        assertThat(fault("hook")).isEmpty();
    }

    private void lead() {
        dispatcher = new Dispatcher(
                Term.begin(store, "test").orElseThrow(),
                () -> config,
                new DeliveryWiring(this::transport, clock, new Random(1), new SimpleMeterRegistry(), () -> {}));
    }

    private void sql(String statement) throws Exception {
        try (Connection connection =
                        DriverManager.getConnection(config.store().url().reveal());
                Statement plain = connection.createStatement()) {
            plain.execute(statement);
        }
    }

    private void failFiveSubjects(Outcome outcome) {
        for (int i = 0; i < 5; i++) {
            post("poison" + i);
            end(outcome);
        }
    }

    private void configure(String subscribers) throws Exception {
        config = ConfigFile.open(
                        Files.writeString(directory.resolve("landed.yaml"), """
                        snowflake: {account: acme, user: LANDED, token: x}
                        kafka: {bootstrap.servers: '127.0.0.1:1'}
                        triggers: {a: {tables: [db.s.t]}}
                        subscribers: {%s}
                        """.formatted(subscribers)), Map.of())
                .config();
    }

    private void post(String subject) {
        Event event = new Event("e" + ++sequence, Event.LANDED, subject, sequence, clock.instant(), "{}");
        store.update(tx ->
                new Outbox(tx).post(List.of(new Outbox.NewEvent(event, config.subscribers())), clock.instant()));
    }

    /** Takes a step, and ends the oldest attempt in flight. */
    private Event end(Outcome outcome) {
        dispatcher.step();
        Attempt attempt = inFlight.remove();
        attempt.outcome().complete(outcome);
        return attempt.event();
    }

    private Queues.Backlog backlog() {
        return store.read(tx -> new Queues(tx).backlog("hook"));
    }

    private String fault(String subscriber) {
        return store.read(tx -> new Problems(tx).find(ProblemKind.SUBSCRIBER_FAILING, subscriber))
                .map(Problem::detail)
                .orElse("");
    }

    /** The topic only names the destination. */
    private Transport transport(Destination destination) {
        String to = ((KafkaDestination) destination).topic();
        if (to.equals("broken")) {
            throw new IllegalStateException("s3cret");
        }
        return new Transport() {
            @Override
            public CompletableFuture<Outcome> send(Event event) {
                inFlight.add(new Attempt(to, event, new CompletableFuture<>()));
                return inFlight.getLast().outcome();
            }

            @Override
            public int concurrency() {
                return 1;
            }

            @Override
            public void close() {}
        };
    }
}
