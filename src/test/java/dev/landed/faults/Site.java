package dev.landed.faults;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.demo.TestBroker;
import dev.landed.job.launcher.UnreliableDatabricks;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.Postgres;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import dev.landed.testing.TopicReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Two packaged daemons at work, and every server, worker and receiver around them. */
final class Site implements AutoCloseable {
    private static final String TOPIC = "refresh-landed";
    private static final Duration TIME_TO_CATCH_UP = Duration.ofMinutes(3);
    private static final List<JobAudit.Promise> JOBS = List.of(
            new JobAudit.Promise("train", 2, false, null),
            new JobAudit.Promise("score", 1, false, "train"),
            new JobAudit.Promise("export", 2, true, null));

    /** The last to be opened is first. */
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    final SimulatedAccount account;
    final Postgres postgres;
    final TestBroker broker;
    final Receiver receiver;
    final UnreliableDatabricks orchestrator;
    final Replicas replicas;
    private final Receiver slow;
    private final Receiver oncall;
    private final StoreReader store;
    private final Workload workload;
    private final GuardedTables guarded;
    private final LateSales sales;
    private final TopicReader topic;
    private final Workers workers;

    Site(Path directory, long seed) throws IOException {
        try {
            account = open(new SimulatedAccount());
            postgres = open(Postgres.start());
            broker = open(TestBroker.start(directory.resolve("broker")));
            broker.createTopic(TOPIC, 3);
            // A receiver that takes a moment keeps deliveries in flight for the faults to meet.
            receiver = open(Receiver.start()).answer(Reply.OK.after(Duration.ofMillis(20)));
            slow = open(Receiver.start()).answer(Reply.OK.after(Duration.ofMillis(250)));
            oncall = open(Receiver.start());
            orchestrator = open(new UnreliableDatabricks(seed));
            Postgres.Database database = postgres.newDatabase();
            store = StoreReader.of(database);
            replicas = new Replicas(directory, account, database.yaml() + yaml());
            opened.push(this::keepLogs);
            open(replicas);
            workload = open(new Workload(account, seed));
            guarded = open(new GuardedTables(account.simulator(), seed));
            sales = open(new LateSales(account.simulator(), seed));
            topic = open(new TopicReader(broker, TOPIC));
            replicas.startTogether();
            workers = open(new Workers(replicas.all(), List.of("score", "export", LateSales.JOB), seed));
            sales.backfillThrough(workers);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Ends the refreshes, and gives the daemons time to catch up. If they do not, the audits say so. */
    Audits settle() {
        Instant end = Instant.now();
        guarded.calmDown();
        sales.calmDown();
        workload.settle(store);
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(500))
                .forever()
                .until(
                        () -> audit(end),
                        audits -> audits.passed() || Instant.now().isAfter(end.plus(TIME_TO_CATCH_UP)));
    }

    private String yaml() {
        String retries = "triggers: [checked], attempts: 2, retry-delay: 1s";
        return Workload.yaml(broker, TOPIC, receiver, GuardedTables.TRIGGERS + LateSales.TRIGGER)
                + """
                  slow: {triggers: [gold], catch-up: latest, webhook: {url: '%1$s', secrets: ['%3$s'], concurrency: 2}}
                  oncall: {events: [alerts], webhook: {url: '%2$s', secrets: ['%3$s']}}
                jobs:
                  train: {%4$s, concurrency: 2, %5$s}
                  score: {%4$s, after: [train], worker: {}}
                  export: {%4$s, concurrency: 2, catch-up: all, worker: {}}
                  rollup: {triggers: [sales], attempts: 2, retry-delay: 1s, worker: {}}
                """.formatted(slow.url(), oncall.url(), Receiver.SECRET, retries, orchestrator.keys("train"));
    }

    private Audits audit(Instant end) {
        List<Envelope> stored = store.events();
        List<Envelope> checked = ofTrigger("checked/", stored);
        List<Execution> done = Stream.concat(orchestrator.executions().stream(), workers.executions().stream())
                .toList();
        List<JsonNode> alerts =
                oncall.requests().stream().map(Receiver.Request::json).toList();
        List<StoreReader.StoredAttempt> attempts = store.attempts();
        return new Audits(
                workload.commits(),
                orchestrator.lostStarts(),
                workload.audit(stored),
                DeliveryAudit.of(stored, Envelope.in(topic)),
                DeliveryAudit.of(stored, Envelope.at(receiver)),
                LatestAudit.of(ofTrigger("gold/", stored), slow.requests()),
                RowsAudit.of(checked, guarded.refreshes()),
                JOBS.stream()
                        .map(job -> JobAudit.of(job, checked, done, attempts))
                        .toList(),
                DeadlineAudit.of(ofTrigger("timed", stored), alerts, end),
                RecoveryAudit.of(ofTrigger("timed", stored), alerts),
                sales.audit(ofTrigger("sales", stored), done, end),
                OperatorAudit.of(
                        replicas.all().stream().map(OperatorAudit.Shown::by).toList()));
    }

    private static List<Envelope> ofTrigger(String prefix, List<Envelope> events) {
        return events.stream()
                .filter(event -> event.subject().startsWith(prefix))
                .toList();
    }

    private <T extends AutoCloseable> T open(T part) {
        opened.push(part);
        return part;
    }

    private void keepLogs() throws IOException {
        for (DaemonProcess replica : replicas.all()) {
            Files.writeString(replica.directory().resolve("landed.log"), replica.stderr());
        }
    }

    @Override
    public void close() {
        if (!opened.isEmpty()) {
            AutoCloseable part = opened.pop();
            try {
                part.close();
            } catch (Exception e) {
                throw new IllegalStateException("A part of the fault run could not be closed", e);
            } finally {
                close();
            }
        }
    }
}
