package dev.landed.bench;

import dev.landed.testing.DaemonProcess;
import dev.landed.testing.FakePagerDuty;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.World;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** What trouble costs when there is much of it: 50,000 subjects that are late at once, and a few that stay late for long. */
final class Lateness {
    private static final int SUBJECTS = 50_000;
    private static final String SETTINGS = """
    snowflake: {account: bench, user: late, token: any, url: '%s'}
    poll: {interval: 10m, mode: fixed}
    triggers:
      all: {each: 'bench.*.*', fire-on: refresh, first-run: skip%s}
      other: {tables: other.s.t}
    subscribers: {pager: {%s}}
    """;

    private Lateness() {}

    static void measure(Rig rig) throws Exception {
        atOnce(rig);
        double warmUp = forLong(rig, 100);
        double few = forLong(rig, 100);
        double many = forLong(rig, 1_000);
        Report.row(
                "CPU for 20 subjects that miss 1,000 ticks",
                Report.text("%.1f s", many),
                Report.text("%.1f times that for 100 ticks, after a warm-up of %.1f s", many / few, warmUp));
        Report.atMost("Ten times the missed ticks", many / few, 12, "times");
    }

    private static void atOnce(Rig rig) throws Exception {
        try (SimulatedAccount account = new SimulatedAccount();
                FakePagerDuty pager = new FakePagerDuty()) {
            Rig.fill(account.simulator(), SUBJECTS).forEach(table -> table.alter("target_lag", "1 day"));
            account.simulator().create("other.s.t").alter("target_lag", "1 day").refresh();
            try (DaemonProcess daemon = Rig.daemon(
                            rig.directory().resolve("late"),
                            SETTINGS.formatted(account.simulator().url(), "", pager.yaml()))
                    .start()) {
                Rig.await(
                        "every subject",
                        () -> Api.json(daemon.get("/api/v1/subjects?limit=1&state=waiting")
                                                .body())
                                        .get("total")
                                        .asInt()
                                > SUBJECTS);
                Instant tick = Instant.now().plusSeconds(80).truncatedTo(ChronoUnit.MINUTES);
                daemon.configure(SETTINGS.formatted(
                        account.simulator().url(),
                        ", deadline: 1s, cutoff: '%tR'".formatted(tick.atOffset(ZoneOffset.UTC)),
                        pager.yaml()));
                Rig.await("the edit to settle", () -> Instant.now().isAfter(tick.minusSeconds(6)));
                double quiet = longestFire(daemon, () -> Instant.now().isAfter(tick.minusSeconds(1)));
                Duration before = Usage.of(daemon.pid()).cpu();
                double busy = longestFire(daemon, () -> !pager.pages().isEmpty());
                double cpu = Usage.of(daemon.pid()).cpu().minus(before).toMillis() / 1e3;

                Report.row(
                        "CPU for 50,000 subjects that are late at once",
                        Report.text("%.1f s", cpu),
                        "Until PagerDuty has: " + pager.pages().get(0).summary());
                Report.row(
                        "The slowest `landed fire` of another trigger meanwhile",
                        Report.text("%.2f s", busy),
                        Report.text("%.2f s with nothing late", quiet));
                Report.atMost("CPU for 50,000 late subjects", cpu, 15, "s");
                Report.atMost("An unrelated event is held up", busy - quiet, 1, "s");
            }
        }
    }

    /** Fires again and again, and gives the longest time from a request to its event. */
    private static double longestFire(DaemonProcess daemon, BooleanSupplier done) throws Exception {
        long longest = 0;
        while (!done.getAsBoolean()) {
            long began = System.nanoTime();
            String id = new Api(daemon)
                    .post("fire", Map.of("subject", "other"))
                    .get("id")
                    .asText();
            for (int look = 0;
                    look < 1_000 && !daemon.get("/api/v1/fire/" + id).body().contains("\"fired\"");
                    look++) {
                Thread.sleep(100);
            }
            longest = Math.max(longest, System.nanoTime() - began);
        }
        return longest / 1e9;
    }

    /** Weeks cannot be waited for, so this steps the daemon's loops on a manual clock, and takes that thread's CPU. */
    private static double forLong(Rig rig, int ticks) throws IOException {
        try (World world = new World(Files.createTempDirectory(rig.directory(), "long"));
                FakePagerDuty pager = new FakePagerDuty()) {
            Rig.fill(world.snowflake, 20).forEach(table -> table.alter("target_lag", "365 days"));
            world.configure(
                    "triggers: {all: {each: 'bench.*.*', fire-on: refresh, cutoff: '0 * * * *', deadline: 10m}}\nsubscribers: {pager: {"
                            + pager.yaml() + "}}");
            long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            world.run(Duration.ofHours(ticks), Duration.ofHours(1));
            return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before) / 1e9;
        }
    }
}
