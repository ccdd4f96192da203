package dev.landed;

import dev.landed.job.RunState;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.World;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/**
 * Twelve days of history that end yesterday, for a packaged daemon to go on from. By the time that it starts, one team's
 * file is broken, and a subscriber has been removed.
 */
final class PastDays {
    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @SuppressWarnings("TimeInStaticInitializer") // The packaged daemon goes by the real clock.
    static final LocalDate TODAY = LocalDate.now(BERLIN);

    // What became of the export of some days. The retention has taken the run of the first.
    static final LocalDate LONG_AGO = TODAY.minusDays(12);
    static final LocalDate RESTATED = TODAY.minusDays(8);
    static final LocalDate FAILED = TODAY.minusDays(6);
    static final LocalDate FAILED_TOO = TODAY.minusDays(5);
    static final LocalDate UNCHECKED = TODAY.minusDays(4);
    static final LocalDate LATE = TODAY.minusDays(3);

    private static final Rows GOOD = Rows.of("id").with(1);
    private static final String TEAM_FILE = "teams/ml/a.yaml";
    private static final String REMOVED = "  retired: {triggers: clicks, stdout: {}}\n";
    private static final String YAML = """
            include: [{path: teams/ml/*.yaml, prefix: ml-}]
            triggers:
              orders: {tables: shop.gold.orders, timezone: Europe/Berlin, cutoff: '00:00', checks: [{not-null: id}]}
              clicks: {tables: shop.gold.clicks, timezone: Europe/Berlin, cutoff: '0 * * * *'}
              finance: {tables: shop.gold.finance, timezone: Europe/Berlin, cutoff: '0 0 * * MON'}
              churn: {tables: ml.gold.churn}
            jobs:
              export: {triggers: orders, worker: {}, deadline: 6h}
              report: {triggers: orders, worker: {}, after: export}
              sessions: {triggers: clicks, worker: {}}
              ledger: {triggers: finance, worker: {}}
              train: {triggers: churn, worker: {}}
              score: {triggers: churn, worker: {}}
            subscribers:
              console: {triggers: clicks, stdout: {}}
            """ + REMOVED;

    private PastDays() {}

    static DaemonProcess play(World world) {
        world.clock.set(endOf(LONG_AGO));
        List<SimulatedTable> tables = Stream.of(
                        "shop.gold.orders", "shop.gold.clicks", "shop.gold.finance", "ml.gold.churn", "ml.gold.own")
                .map(name -> world.snowflake.create(name).alter("target_lag", "365 days"))
                .toList();
        tables.forEach(table -> table.refresh(GOOD));
        world.write(TEAM_FILE, "triggers: {ml-own: {tables: ml.gold.own}}\nsubscribers: {ml-log: {stdout: {}}}")
                .configure(YAML);
        for (LocalDate day : LONG_AGO.datesUntil(TODAY.minusDays(1)).toList()) {
            if (!day.equals(LONG_AGO)) {
                world.clock.set(endOf(day));
                tables.forEach(table -> table.refresh(GOOD));
            }
            if (day.equals(UNCHECKED)) {
                tables.get(0).refresh(GOOD.with((Object) null));
                world.read().fire("orders", true);
            }
            world.read().jump(day.equals(LATE) ? Duration.ofHours(10) : Duration.ofMinutes(1));
            world.work(
                    "export", day.equals(FAILED) || day.equals(FAILED_TOO) ? RunState.FAILED : RunState.SUCCEEDED, "");
            world.work("train", day.equals(LATE) ? RunState.FAILED : RunState.SUCCEEDED, "");
            if (day.equals(LATE)) {
                world.jump(Duration.ofMinutes(1)).runActions().retry("train", null, false, "ana");
            }
            for (String job : List.of("report", "sessions", "ledger", "train", "score")) {
                while (world.runs(job).stream().anyMatch(run -> run.state() == RunState.WAITING)) {
                    world.work(job, RunState.SUCCEEDED, "");
                }
            }
            world.read();
        }
        world.sql(
                "UPDATE intervals SET fingerprint = 'x', row_count = 1003, previous_rows = 1000 WHERE subject = 'orders' AND starts_at = "
                        + RESTATED.atStartOfDay(BERLIN).toInstant().toEpochMilli());
        world.write(TEAM_FILE, "triggers: [");
        String yaml = world.handOver().replace(REMOVED, "").replace("mode: fixed", "mode: fixed, interval: 500ms");
        tables.forEach(SimulatedTable::refresh);
        return new DaemonProcess(world.directory(), yaml);
    }

    private static Instant endOf(LocalDate day) {
        return day.plusDays(1).atStartOfDay(BERLIN).plusMinutes(5).toInstant();
    }
}
