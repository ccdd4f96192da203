package dev.landed.bench;

import static java.util.stream.Collectors.groupingBy;

import dev.landed.simulator.Commit;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.watch.cadence.RefreshWorkload;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** Plays every workload on one simulator in real time, and times the contenders that watch it. */
final class Race {
    static final Duration PERIOD = Duration.ofSeconds((long) RefreshWorkload.PERIOD);
    static final int LEARNING_PERIODS = 10;
    static final int MEASURED_PERIODS = 15;
    private static final long SEED = Long.getLong("seed", 1000);

    /** One copy of a workload, with its own seed and so its own place on the clock. */
    private record Schema(String name, RefreshWorkload workload, List<List<RefreshWorkload.Refresh>> tables) {}

    private final Simulator snowflake;
    private final List<Schema> schemas = new ArrayList<>();
    private final Queue<Commit> commits = new ConcurrentLinkedQueue<>();
    private Instant start = Instant.EPOCH;

    Race(Simulator snowflake) {
        this.snowflake = snowflake;
        snowflake.onCommit(commits::add);
        for (RefreshWorkload workload : RefreshWorkload.values()) {
            int copies = workload == RefreshWorkload.QUICK || workload == RefreshWorkload.STEADY ? 8 : 3;
            for (int copy = 0; copy < copies; copy++) {
                double length = (LEARNING_PERIODS + MEASURED_PERIODS) * RefreshWorkload.PERIOD;
                Schema schema =
                        new Schema(workload + "_" + copy, workload, workload.tables(SEED + schemas.size(), length));
                schemas.add(schema);
                IntStream.range(0, schema.tables().size()).forEach(i -> snowflake.create(table(schema, i)));
            }
        }
    }

    List<String> schemas() {
        return schemas.stream().map(Schema::name).toList();
    }

    /** Returns once the last refresh has had a whole period to land in, and another to be announced. */
    void run() throws InterruptedException {
        start = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(2);
        for (Schema schema : schemas) {
            for (int i = 0; i < schema.tables().size(); i++) {
                SimulatedTable table = snowflake.table(table(schema, i));
                for (RefreshWorkload.Refresh refresh : schema.tables().get(i)) {
                    RefreshOutcome outcome = RefreshOutcome.inserted(1).at(at(refresh.dataTimestamp()));
                    snowflake.at(at(refresh.landed()), () -> table.refresh(outcome));
                }
            }
        }
        Thread.sleep(Duration.between(Instant.now(), end().plus(PERIOD)).toMillis());
    }

    Instant start() {
        return start;
    }

    Instant learned() {
        return start.plus(PERIOD.multipliedBy(LEARNING_PERIODS));
    }

    Instant end() {
        return learned().plus(PERIOD.multipliedBy(MEASURED_PERIODS));
    }

    /** For each commit in that time, the wait for the first announcement of it or of a later refresh. */
    Samples delays(Contender contender, RefreshWorkload workload, Instant from, Instant to) {
        var announced = contender.announcements().stream().collect(groupingBy(Contender.Announcement::table));
        return new Samples(commits.stream()
                .filter(commit -> commit.table().startsWith("BENCH." + workload))
                .filter(commit -> commit.at().isAfter(from) && commit.at().isBefore(to))
                .map(commit -> announced.getOrDefault(commit.table(), List.of()).stream()
                        .filter(announcement -> !announcement.dataTimestamp().isBefore(commit.dataTimestamp()))
                        .findFirst()
                        .map(announcement -> Duration.between(commit.at(), announcement.at()))
                        .orElseThrow(() -> new IllegalStateException(contender.name() + " never announced " + commit)))
                .toList());
    }

    long statements(Contender contender, RefreshWorkload workload) {
        return Rig.statementsSince(snowflake, learned()).stream()
                .filter(statement -> statement.at().isBefore(end()))
                .filter(statement -> statement.user().equalsIgnoreCase(contender.name()))
                .filter(statement -> statement.sql().contains(workload + "_"))
                .count();
    }

    private Instant at(double seconds) {
        return start.plusMillis(Math.round(seconds * 1000));
    }

    private static String table(Schema schema, int number) {
        return "BENCH." + schema.name() + ".T" + number;
    }
}
