package dev.landed.bench;

import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Postgres;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** From {@code kill -9} of the leader until the standby's first statement reaches Snowflake. */
final class Takeover {
    private static final int KILLS = 3;

    private Takeover() {}

    static void measure(Rig rig) {
        List<Duration> times = new ArrayList<>();
        try (Postgres postgres = Rig.durablePostgres();
                Simulator snowflake = Simulator.start()) {
            Rig.fill(snowflake, 100);
            String settings =
                    LandedContender.EVERY_TABLE + postgres.newDatabase().yaml();
            try (var landed = new LandedContender(rig, snowflake, "takeover", settings);
                    DaemonProcess other = landed.anotherReplica()) {
                landed.awaitEvents(100);
                List<DaemonProcess> replicas = List.of(landed.daemon(), other);
                for (int kill = 0; kill < KILLS; kill++) {
                    replicas.get((kill + 1) % 2).start().awaitLog("is a standby");
                    Instant killed = Instant.now();
                    replicas.get(kill % 2).kill();
                    Instant dead = Instant.now();
                    Rig.await(
                            "a read",
                            () -> !Rig.statementsSince(snowflake, dead).isEmpty());
                    times.add(Duration.between(
                            killed, Rig.statementsSince(snowflake, dead).get(0).at()));
                }
            }
        }
        Samples seconds = new Samples(times);
        Report.row(
                "Takeover after `kill -9`, the worst of 3",
                Report.text("%.1f s", seconds.percentile(100)),
                Report.text("The best took %.1f s. A lease is 4.5 s", seconds.percentile(0)));
        Report.atMost("Takeover", seconds.percentile(100), 6, "s");
    }
}
