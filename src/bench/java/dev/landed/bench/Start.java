package dev.landed.bench;

import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** How long the daemon takes to make its first read, and the command line to answer. */
final class Start {
    private static final int RUNS = 5;

    private Start() {}

    static void measure(Rig rig) {
        List<Duration> firstReads = new ArrayList<>();
        List<Duration> helps = new ArrayList<>();
        try (Simulator snowflake = Simulator.start()) {
            Rig.fill(snowflake, 100);
            for (int run = 0; run < RUNS; run++) {
                try (var landed = new LandedContender(rig, snowflake, "start" + run, LandedContender.EVERY_TABLE)) {
                    landed.awaitEvents(100);
                    Instant read = Rig.statementsSince(snowflake, landed.launched())
                            .get(0)
                            .at();
                    firstReads.add(Duration.between(landed.launched(), read));
                }
                Instant asked = Instant.now();
                DaemonProcess.landed("--help").orThrow();
                helps.add(Duration.between(asked, Instant.now()));
            }
        }
        Report.atMost("Start to first read, median", new Samples(firstReads).percentile(50), 3, "s");
        Report.atMost("landed --help, median", new Samples(helps).percentile(50), 0.5, "s");
    }
}
