package dev.landed.bench;

import dev.landed.simulator.Simulator;
import dev.landed.testing.Postgres;
import java.io.IOException;
import java.time.Duration;

/** The daemon's CPU for one run of a worker job, from its claim to its report, while thousands of others wait. */
final class Backlog {

    private static final int WARM_UP = 500;
    private static final int RUNS = 1_000;
    private static final String SETTINGS = LandedContender.EVERY_TABLE + """
            poll: {interval: 1h, mode: fixed}
            jobs: {train: {triggers: ['*'], worker: {}}}
            """;

    private Backlog() {}

    static void measure(Rig rig) throws Exception {
        report("SQLite", cpuPerRun(rig, "backlog-sqlite", ""));
        try (Postgres postgres = Rig.durablePostgres()) {
            report(
                    "PostgreSQL",
                    cpuPerRun(rig, "backlog-postgres", postgres.newDatabase().yaml()));
        }
    }

    private static void report(String store, double millis) {
        Report.row(
                "The daemon's CPU for a worker's run, on " + store,
                Report.text("%.1f ms", millis),
                "With 5,000 waiting");
    }

    private static double cpuPerRun(Rig rig, String name, String store) throws Exception {
        try (Simulator snowflake = Simulator.start()) {
            int tables = Rig.fill(snowflake, Rig.TABLES_PER_SCHEMA).size();
            try (var landed = new LandedContender(rig, snowflake, name, SETTINGS + store)) {
                landed.awaitEvents(tables);
                Api api = new Api(landed.daemon().awaitReady());
                work(api, WARM_UP);
                Duration before = landed.usage().cpu();
                work(api, RUNS);
                return (double) landed.usage().cpu().minus(before).toMillis() / RUNS;
            }
        }
    }

    private static void work(Api api, int runs) throws IOException, InterruptedException {
        for (int run = 0; run < runs; run++) {
            api.succeed(api.claim("train"));
        }
    }
}
