package dev.landed.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;

import dev.landed.poll.cadence.RefreshWorkload;
import dev.landed.simulator.Commit;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays every workload on one simulator in real time, and times the contenders that watch it. */
final class Race {
    static final Duration PERIOD = Duration.ofSeconds((long) RefreshWorkload.PERIOD);

    /** The periods to learn in, to measure, and to follow a restart for. A short trial sets fewer. */
    private static final int[] PERIODS = Stream.of(
                    System.getenv().getOrDefault("BENCH_PERIODS", "8,12,3").split(",", 3))
            .mapToInt(Integer::parseInt)
            .toArray();

    private static final Duration GRACE = Duration.ofSeconds(20);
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
                double length = (IntStream.of(PERIODS).sum() + 1) * RefreshWorkload.PERIOD;
                Schema schema =
                        new Schema(workload + "_" + copy, workload, workload.tables(SEED + schemas.size(), length));
                schemas.add(schema);
                IntStream.range(0, schema.tables().size()).forEach(i -> create(schema, i));
            }
        }
    }

    List<String> schemas() {
        return schemas.stream().map(Schema::name).toList();
    }

    /** Calls {@code restart} when the measured periods end, and returns once the last refresh has had time to be announced. */
    void run(Runnable restart) throws InterruptedException {
        start = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(5);
        List<Runnable> bookings = new ArrayList<>();
        for (Schema schema : schemas) {
            for (int i = 0; i < schema.tables().size(); i++) {
                SimulatedTable table = snowflake.table(table(schema, i));
                var landedAlready =
                        schema.tables().get(i).stream().collect(partitioningBy(refresh -> refresh.landed() < 0));
                landedAlready.get(true).stream()
                        .reduce((one, next) -> next)
                        .ifPresent(last -> table.refresh(outcome(last)));
                for (RefreshWorkload.Refresh refresh : landedAlready.get(false)) {
                    bookings.add(() -> snowflake.at(at(refresh.landed()), () -> table.refresh(outcome(refresh))));
                }
            }
        }
        // Those refreshes only gave the tables a past.
        commits.clear();
        bookings.forEach(Runnable::run);
        // The last measured refreshes are announced first, so that the restart does not count against them.
        sleepUntil(restarted());
        restart.run();
        sleepUntil(finish().plus(PERIOD));
    }

    Instant start() {
        return start;
    }

    Instant learned() {
        return start.plus(PERIOD.multipliedBy(PERIODS[0]));
    }

    Instant end() {
        return learned().plus(PERIOD.multipliedBy(PERIODS[1]));
    }

    Instant restarted() {
        return end().plus(GRACE);
    }

    Instant finish() {
        return restarted().plus(PERIOD.multipliedBy(PERIODS[2]));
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

    private RefreshOutcome outcome(RefreshWorkload.Refresh refresh) {
        return RefreshOutcome.inserted(1).at(at(refresh.dataTimestamp()));
    }

    private void create(Schema schema, int number) {
        Duration lag = schema.workload().lag(number);
        snowflake
                .create(table(schema, number))
                .alter("target_lag", lag == null ? "DOWNSTREAM" : lag.toMinutes() + " minutes");
    }

    private static void sleepUntil(Instant time) throws InterruptedException {
        Thread.sleep(Math.max(0, Duration.between(Instant.now(), time).toMillis()));
    }

    private Instant at(double seconds) {
        return start.plusMillis(Math.round(seconds * 1000));
    }

    private static String table(Schema schema, int number) {
        return "BENCH." + schema.name() + ".T" + number;
    }
}
