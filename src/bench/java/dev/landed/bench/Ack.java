package dev.landed.bench;

import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One event's way from the SHOW that finds it to a consumer, which sees it only once the broker has acknowledged it. */
final class Ack {
    private static final int TABLES = 100;
    private static final int EVENTS = 300;

    private Ack() {}

    static void measure(Rig rig) {
        String settings = LandedContender.EVERY_TABLE + "poll: {interval: 100ms, mode: fixed}\n";
        try (Simulator snowflake = Simulator.start()) {
            List<SimulatedTable> tables = Rig.fill(snowflake, TABLES);
            try (var landed = new LandedContender(rig, snowflake, "ack", settings)) {
                landed.awaitEvents(TABLES);
                List<Duration> latencies = new ArrayList<>();
                for (int event = 1; event <= EVENTS; event++) {
                    Instant committed = tables.get(event % TABLES).refresh();
                    Instant arrived = landed.awaitEvents(TABLES + event);
                    // A SHOW that was under way at the commit may have found it. That one is not timed.
                    Rig.statementsSince(snowflake, committed).stream()
                            .map(show -> Duration.between(show.at(), arrived))
                            .filter(latency -> !latency.isNegative())
                            .findFirst()
                            .ifPresent(latencies::add);
                }
                Samples samples = new Samples(latencies);
                Report.row(
                        "From `SHOW` to a consumer, one event, p99",
                        Report.text("%.0f ms", 1000 * samples.percentile(99)),
                        Report.text("p50 %.0f ms, over %d events", 1000 * samples.percentile(50), samples.count()));
                Report.row(
                        "Peak memory at 100 tables",
                        Report.text("%.0f MB", landed.usage().peakMegabytes()),
                        "");
                Report.atMost("SHOW to consumer, p99", 1000 * samples.percentile(99), 50, "ms");
                Report.atMost("Peak memory at 100 tables", landed.usage().peakMegabytes(), 256, "MB");
            }
        }
    }
}
