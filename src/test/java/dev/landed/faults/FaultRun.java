package dev.landed.faults;

import dev.landed.demo.TestBroker;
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
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Two packaged daemons, PostgreSQL, Kafka and a webhook receiver, under a seeded series of faults. */
public final class FaultRun {
    private static final String TOPIC = "refresh-landed";

    private FaultRun() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 2 || !args[0].matches("\\d{1,6}") || !args[1].matches("-?\\d{1,18}")) {
            System.err.println("Usage: src/test/fault-run FAULTS SEED, both whole numbers");
            System.exit(2);
        }
        Path directory =
                Files.createTempDirectory(Path.of("target"), "fault-run-").toAbsolutePath();
        System.err.println("The daemons' logs will be in " + directory);
        int faults = Integer.parseInt(args[0]);
        AtomicInteger done = new AtomicInteger();
        FaultReport report = run(
                directory,
                faults,
                Long.parseLong(args[1]),
                kind -> System.err.printf(
                        "%s %d/%d %s%n",
                        Instant.now().truncatedTo(ChronoUnit.MILLIS), done.incrementAndGet(), faults, kind));
        System.out.println(report);
        System.exit(report.passed() ? 0 : 1);
    }

    static FaultReport run(Path directory, int count, long seed, Consumer<FaultKind> progress) throws IOException {
        Random random = new Random(seed);
        List<FaultKind> faults = FaultKind.deal(count, random);
        try (SimulatedAccount account = new SimulatedAccount();
                Postgres postgres = Postgres.start();
                TestBroker broker = TestBroker.start(directory.resolve("broker"));
                Receiver receiver = Receiver.start()) {
            broker.createTopic(TOPIC, 3);
            // A receiver that takes a moment keeps deliveries in flight for the faults to meet.
            receiver.answer(Reply.OK.after(Duration.ofMillis(20)));
            Postgres.Database database = postgres.newDatabase();
            StoreReader store = StoreReader.of(database);
            Replicas replicas =
                    new Replicas(directory, account, database.yaml() + Workload.yaml(broker, TOPIC, receiver));
            try (replicas;
                    Workload workload = new Workload(account, seed);
                    TopicReader topic = new TopicReader(broker, TOPIC)) {
                replicas.startTogether();
                Instant start = Instant.now();
                var takeovers = new Saboteur(replicas, broker, postgres, receiver, account.simulator())
                        .play(faults, random, progress);
                Duration took = Duration.between(start, Instant.now());
                workload.settle(store);
                List<Envelope> stored = store.events();
                return new FaultReport(
                        seed,
                        took,
                        faults,
                        takeovers,
                        workload.commits(),
                        workload.audit(stored),
                        DeliveryAudit.of(stored, Envelope.in(topic)),
                        DeliveryAudit.of(stored, Envelope.at(receiver)));
            } finally {
                for (DaemonProcess replica : replicas.all()) {
                    Files.writeString(replica.directory().resolve("landed.log"), replica.stderr());
                }
            }
        }
    }
}
