package dev.landed.bench;

import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.testing.Postgres;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Jdbi;

/** 10,000 subjects advance at once: from the first statement that can see it until a consumer has every event. */
final class Burst {
    private static final int TABLES = 10_000;
    private static final int ROUNDS = 3;

    private Burst() {}

    static void measure(Rig rig) {
        measure(rig, "sqlite", "");
        try (Postgres postgres = Postgres.start()) {
            Postgres.Database database = postgres.newDatabase();
            // The tests' server does not sync. SQLite always does.
            Jdbi.create(database.url()).useHandle(handle -> handle.execute("ALTER SYSTEM SET fsync = on"));
            postgres.restart();
            measure(rig, "postgresql", database.yaml());
        }
    }

    private static void measure(Rig rig, String store, String storeSettings) {
        String settings = LandedContender.EVERY_TABLE + "poll: {interval: 6s, mode: fixed}\n" + storeSettings;
        try (Simulator snowflake = Simulator.start()) {
            List<SimulatedTable> tables = Rig.fill(snowflake, TABLES);
            try (var landed = new LandedContender(rig, snowflake, store, settings)) {
                landed.awaitEvents(TABLES);
                List<Duration> times = new ArrayList<>();
                for (int round = 1; round <= ROUNDS; round++) {
                    awaitEndOfRead(snowflake);
                    snowflake.atomically(() -> tables.forEach(SimulatedTable::refresh));
                    Instant committed = Instant.now();
                    Instant arrived = landed.awaitEvents(TABLES * (round + 1));
                    times.add(Duration.between(
                            Rig.statementsSince(snowflake, committed).get(0).at(), arrived));
                }
                Report.line(
                        "- Rounds on %s: %s ms",
                        store, times.stream().map(Duration::toMillis).toList());
                Report.atMost(
                        "10,000 at once on " + store + ", worst of 3", new Samples(times).percentile(100), 5, "s");
            }
        }
    }

    /** A read of two schemas that straddled the commit would find half of it, and leave the rest for an interval. */
    private static void awaitEndOfRead(Simulator snowflake) {
        Instant now = Instant.now();
        Rig.await(
                "a read of the last schema",
                () -> Rig.statementsSince(snowflake, now).stream()
                        .anyMatch(statement -> statement.sql().contains("S1")));
    }
}
