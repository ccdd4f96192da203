package dev.landed.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.testing.ManualClock;
import dev.landed.testing.Receiver;
import dev.landed.testing.World;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
    private final ManualClock clock = new ManualClock(World.START);

    @AutoClose
    private final Receiver monitor = Receiver.start();

    private boolean well = true;

    @Test
    void itBeatsAtOnceAndEachMinuteButNotWhileSomethingFails() {
        Config config =
                Given.config("snowflake: {account: a, user: u, token: x}\nsubscribers: {c: {stdout: {}}}\nheartbeat: "
                        + monitor.url());
        List<Instant> wanted = new ArrayList<>();
        try (Heartbeat heartbeat = new Heartbeat(() -> config, () -> well, clock)) {
            for (String time : List.of("09:00:00", "09:00:30", "09:01:00", "09:02:00", "09:02:05")) {
                clock.set(World.at(time));
                well = !time.equals("09:02:00");
                wanted.add(heartbeat.step());
            }

            assertThat(monitor.awaitRequests(3)).hasSize(3);
        }
        assertThat(wanted)
                .isEqualTo(Stream.of("09:01:00", "09:01:00", "09:02:00", "09:02:05", "09:03:05")
                        .map(World::at)
                        .toList());
    }
}
