package dev.landed.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.testing.EventSchema;
import dev.landed.testing.InAWorld;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queues, retries and operators' actions, with a real receiver and a manual clock. */
class DeliveryTest extends InAWorld {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @AutoClose
    private final Receiver receiver = Receiver.start();

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t");
    }

    @ParameterizedTest
    @CsvSource({"latest, 150", "all, 1"})
    void anOutageOfTwoHoursEndsInTheLatestEventOrAllInOrder(String catchUp, long first) {
        receiver.stop();
        start("catch-up: " + catchUp + ",", "");
        for (int i = 1; i < 150; i++) {
            table.refresh();
            world.jump(Duration.ofSeconds(48));
        }
        assertThat(world.landed()).as("the other subscriber").hasSize(150);
        assertThat(fault()).contains("No connection");

        receiver.restart();
        world.jump(MINUTE);
        assertThat(sequences())
                .isEqualTo(LongStream.rangeClosed(first, 150).boxed().toList());
        assertThat(fault()).isNull();
    }

    @Test
    void anEndpointThatRefusesAllSeesEachEventOnceThenProbesAndThenItsWholeBacklog() {
        IntStream.range(1, 200).forEach(i -> filled("db.s.t" + i));
        receiver.answer(Reply.status(503));
        start("", "").run(Duration.ofMinutes(30), Duration.ofSeconds(4));

        List<Long> times = receiver.requests().stream()
                .map(request -> Long.parseLong(request.header("webhook-timestamp")))
                .toList();
        assertThat(times).hasSizeBetween(200 + 30, 200 + 55);
        assertThat(IntStream.range(1, times.size())
                        .mapToLong(i -> times.get(i) - times.get(i - 1))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(60);

        receiver.answer(Reply.OK);
        world.jump(MINUTE);
        assertThat(backlog().pending()).isZero();
        assertThat(receiver.requests()).hasSize(times.size() + 200);
    }

    @Test
    void eventsThatAreRefusedHoldUpNoOtherSubjectAndBackOffToTenMinutes() {
        IntStream.range(0, 7).forEach(i -> filled("db.s.poison" + i));
        receiver.answer(request -> request.body().contains("POISON") ? Reply.status(400) : Reply.OK);
        start("", "");
        table.refresh();
        assertThat(world.read()
                        .store()
                        .<Long>read(tx -> new Queues(tx).backlog("hook").pending()))
                .isEqualTo(7);
        world.run(Duration.ofMinutes(40), MINUTE);
        int before = receiver.requests().size();

        table.refresh();
        assertThat(world.read()
                        .store()
                        .<Long>read(tx -> new Queues(tx).backlog("hook").pending()))
                .isEqualTo(7);
        world.run(Duration.ofMinutes(20), MINUTE);
        assertThat(receiver.requests().size() - before).isBetween(1 + 7, 1 + 3 * 7);
    }

    @Test
    void aRetryHasTheSameIdAndBytesAfterARestartAndFewAttemptsAreKept() {
        receiver.answer(Reply.status(500));
        start("", "").run(Duration.ofMinutes(15), MINUTE).restart();
        receiver.answer(Reply.OK);
        world.jump(MINUTE);

        assertThat(receiver.requests().stream()
                        .map(request -> request.header("webhook-id") + request.body())
                        .distinct())
                .hasSize(1);
        Delivery delivery = deliveries().get(0);
        assertThat(delivery.attempts()).isEqualTo(17);
        assertThat(delivery.recentAttempts())
                .extracting(Delivery.Attempt::detail)
                .hasSize(10)
                .endsWith("HTTP 500", "HTTP 200");
    }

    @ParameterizedTest
    @CsvSource({"600, 600", "'Thu, 07 May 2026 09:05:00 GMT', 300", "99999999999999999999, 3600"})
    void retryAfterIsObeyedUpToAnHour(String header, long seconds) {
        receiver.answer(Reply.status(429).header("Retry-After", header));
        start("", "").restart().jump(Duration.ofSeconds(seconds - 1));
        assertThat(receiver.requests()).hasSize(1);
        world.jump(SECOND);
        assertThat(receiver.requests()).hasSize(2);
    }

    @Test
    void retryAfterHoldsForTheEventThatSupersedes() {
        receiver.answer(Reply.status(429).header("Retry-After", "600"));
        start("catch-up: latest,", "");
        for (int minute = 1; minute < 10; minute++) {
            table.refresh();
            world.jump(MINUTE);
        }
        assertThat(sequences()).containsExactly(1L);

        world.jump(MINUTE);
        assertThat(sequences()).containsExactly(1L, 10L);
    }

    @Test
    void goneIsAPauseThatLosesNothing() {
        receiver.answer(Reply.status(410));
        start("", "");
        receiver.answer(Reply.OK);
        table.refresh();
        world.run(Duration.ofMinutes(5), MINUTE).restart();
        assertThat(sequences()).containsExactly(1L);

        world.actions().resume(Pauses.Kind.SUBSCRIBER, "hook", "oncall");
        world.settle();
        assertThat(sequences()).containsExactly(1L, 1L, 2L);
    }

    @Test
    void anOldDeliveryIsParkedOnlyOnceANewerWaitsAndCanBeSentAgain() {
        receiver.answer(request -> request.json().get("sequence").asLong() == 1 ? Reply.status(500) : Reply.OK);
        start("", ", give-up-after: 10m").run(Duration.ofMinutes(30), MINUTE);
        assertThat(backlog().parked()).isZero();

        table.refresh();
        world.jump(MINUTE);
        assertThat(deliveries())
                .extracting(Delivery::status)
                .containsExactly(Delivery.Status.PARKED, Delivery.Status.DELIVERED);

        receiver.answer(Reply.OK);
        assertThat(world.actions().redeliveries("hook", null, "oncall").parked())
                .isEqualTo(1);
        world.settle();
        assertThat(deliveries())
                .extracting(Delivery::status)
                .containsExactly(Delivery.Status.DELIVERED, Delivery.Status.DELIVERED);
    }

    @Test
    void aPauseDoesNotCountTowardsGivingUp() {
        receiver.answer(Reply.status(500));
        start("", ", give-up-after: 10m");
        world.actions().pause(Pauses.Kind.SUBSCRIBER, "hook", null, null, "oncall");
        table.refresh();
        world.jump(Duration.ofHours(1));
        world.actions().resume(Pauses.Kind.SUBSCRIBER, "hook", "oncall");

        world.run(Duration.ofMinutes(9), MINUTE);
        assertThat(backlog().parked()).isZero();
        world.jump(MINUTE);
        assertThat(backlog().parked()).isEqualTo(1);
    }

    @Test
    void redeliverKeepsTheIdAndRerunMakesANewOne() {
        start("catch-up: latest,", ", give-up-after: 3d");
        String id = world.landed("/id").get(0);
        table.refresh();
        world.read();

        world.actions().redeliveries("hook", null, "oncall").one(id);
        Event rerun = world.actions().rerun(id, List.of(), false, "oncall");
        table.refresh();
        world.read();

        List<Receiver.Request> requests = receiver.requests();
        assertThat(sequences()).containsExactly(1L, 2L, 1L, 3L, 4L);
        assertThat(requests.get(2).body()).isEqualTo(requests.get(0).body());
        JsonNode again = requests.get(3).json();
        EventSchema.assertValid(again);
        assertThat(again.get("id").asText()).isEqualTo(rerun.id()).isNotEqualTo(id);
        assertThat(again.at("/data/rerun_of").asText()).isEqualTo(id);
        assertThat(again.at("/data/tables")).isEqualTo(requests.get(0).json().at("/data/tables"));
        assertThat(world.store().<List<Timeline.Entry>>read(tx -> tx.timeline().about("all/DB.S.T", 2)))
                .extracting(Timeline.Entry::what)
                .containsExactly("rerun", "redeliver");
    }

    @Test
    void aNewSubscriberStartsEmptyAndCanBeCaughtUp() {
        world.configure("triggers: {all: {each: db.s.*, fire-on: refresh}, other: {tables: [db.s.t]}}")
                .jumpTo("09:01");
        table.refresh();
        world.read();
        world.actions().rerun(world.events("all/DB.S.T").get(0).get("id").asText(), List.of(), false, "oncall");
        start("triggers: [al*],", "");
        assertThat(sequences()).isEmpty();

        world.actions().redeliveries("hook", null, "oncall").latest();
        world.actions().redeliveries("hook", null, "oncall").since(World.at("09:01"));
        world.settle();
        assertThat(sequences()).containsExactly(2L, 2L, 3L);
    }

    @Test
    void fixingTheUrlSendsTheBacklogAtOnce() {
        try (Receiver wrong = Receiver.start().answer(Reply.status(404))) {
            world.configure(yaml(wrong.url(), "", "")).run(Duration.ofMinutes(5), MINUTE);
        }
        start("", "");
        assertThat(sequences()).containsExactly(1L);
    }

    @Test
    void aNewSubscriberCanBeToldOfATableThatWasQuietForLongerThanTheRetention() {
        world.configure("triggers: {all: {each: db.s.*, fire-on: refresh}}");
        table.refresh();
        world.read().actions().rerun(world.landed("/id").get(0), List.of(), false, "oncall");
        world.settle().jump(Duration.ofDays(8));
        start("", "");

        assertThat(world.actions().redeliveries("hook", null, "oncall").latest())
                .isEqualTo(1);
        world.settle();
        assertThat(sequences()).containsExactly(2L);
        assertThat(world.store()
                        .<List<StoredEvent>>read(tx -> new Events(tx).ofSubject("all/DB.S.T", Long.MAX_VALUE, 9)))
                .extracting(stored -> stored.event().sequence())
                .containsExactly(3L, 2L);
    }

    @Test
    void aReceiverThatReadsOnlyPlainJsonCanBeSentThat() {
        start("", ", content-type: application/json");
        assertThat(receiver.requests().get(0).header("content-type")).isEqualTo("application/json");
        EventSchema.assertValid(receiver.requests().get(0).json());
    }

    @Test
    void anEditOfATriggerKeepsRetryAfterAndReachesTheBody() {
        receiver.answer(Reply.status(429).header("Retry-After", "600"));
        String yaml = """
                triggers: {t: {tables: %s}}
                subscribers: {hook: {http: {url: '%s', body: {table: '{{ table }}'}}}}
                """;
        filled("db.s.z");
        world.configure(yaml.formatted("[db.s.t, db.s.z]", receiver.url()));

        world.configure(yaml.formatted("[db.s.z, db.s.t]", receiver.url())).jump(Duration.ofSeconds(599));
        assertThat(receiver.requests()).hasSize(1);

        world.jump(SECOND);
        assertThat(receiver.requests())
                .map(request -> request.json().get("table").asText())
                .containsExactly("DB.S.T", "DB.S.Z");
    }

    private World start(String subscriber, String webhook) {
        return world.configure(yaml(receiver.url(), subscriber, webhook));
    }

    private static String yaml(String url, String subscriber, String webhook) {
        return """
                triggers: {all: {each: db.s.*, fire-on: refresh}}
                subscribers:
                  console: {stdout: {}}
                  hook: {%s webhook: {url: '%s', secrets: ['%s']%s}}
                """.formatted(subscriber, url, Receiver.SECRET, webhook);
    }

    private List<Long> sequences() {
        return receiver.requests().stream()
                .map(request -> request.json().get("sequence").asLong())
                .toList();
    }

    private Queues.Backlog backlog() {
        return world.store().read(tx -> new Queues(tx).backlog("hook"));
    }

    private String fault() {
        return world.store()
                .read(tx -> new Problems(tx).find(ProblemKind.SUBSCRIBER_FAILING, "hook"))
                .map(Problem::detail)
                .orElse(null);
    }

    private List<Delivery> deliveries() {
        return world.store()
                .read(tx -> new Deliveries(tx)
                                .ofEvents(new Events(tx)
                                        .since(Instant.EPOCH, 0, 100).stream()
                                                .map(StoredEvent::position)
                                                .toList())
                                .stream()
                                .filter(delivery -> delivery.subscriber().equals("hook"))
                                .toList());
    }
}
