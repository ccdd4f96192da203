package dev.landed.bench;

import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** How long the daemon takes to make its first read, and the command line to answer, with and without a class archive. */
final class Start {
    private static final int RUNS = 5;

    /** Medians, in seconds. */
    private record Times(double firstRead, double status, double help) {}

    private Start() {}

    static void measure(Rig rig) throws IOException {
        Files.deleteIfExists(Rig.CLASS_ARCHIVE);
        Times plain = measure(rig, "plain");
        Rig.archiveClasses();
        Times archived = measure(rig, "archived");
        row("Start to first read", archived.firstRead(), plain.firstRead(), 1.8);
        row("`landed status`", archived.status(), plain.status(), 0.6);
        row("`landed --help`", archived.help(), plain.help(), 0.5);
    }

    private static void row(String measure, double archived, double plain, double target) {
        Report.row(measure, Report.text("%.2f s", archived), Report.text("%.2f s without the class archive", plain));
        Report.atMost(measure, archived, target, "s");
    }

    private static Times measure(Rig rig, String name) {
        List<Duration> firstReads = new ArrayList<>();
        List<Duration> statuses = new ArrayList<>();
        List<Duration> helps = new ArrayList<>();
        try (Simulator snowflake = Simulator.start()) {
            Rig.fill(snowflake, 100);
            for (int run = 0; run < RUNS; run++) {
                try (var landed = new LandedContender(rig, snowflake, name + run, LandedContender.EVERY_TABLE)) {
                    landed.awaitEvents(100);
                    Instant read = Rig.statementsSince(snowflake, landed.launched())
                            .get(0)
                            .at();
                    firstReads.add(Duration.between(landed.launched(), read));
                    // The daemon's first answer is not the command's cost.
                    landed.daemon().get("/api/v1/status");
                    landed.daemon().get("/api/v1/subjects");
                    statuses.add(timed(landed.daemon(), "status"));
                    helps.add(timed(landed.daemon(), "--help"));
                }
            }
        }
        return new Times(
                new Samples(firstReads).percentile(50),
                new Samples(statuses).percentile(50),
                new Samples(helps).percentile(50));
    }

    private static Duration timed(DaemonProcess daemon, String command) {
        Instant asked = Instant.now();
        daemon.run(command).orThrow();
        return Duration.between(asked, Instant.now());
    }
}
