package dev.landed.poll;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PollingTest extends InAWorld {
    private static final int SCOPES = Polling.READS_AT_ONCE + 5;

    @Test
    void scopesTakeTurnsAndThoseThatHangLoseTheirs() {
        IntStream.range(0, SCOPES).forEach(i -> filled("db.s" + i + ".t"));
        Config config = world.configure("poll: {mode: fixed, scope: schema}\ntriggers:\n"
                        + IntStream.range(0, SCOPES)
                                .mapToObj(i -> "  t%d: {tables: [db.s%d.t]}\n".formatted(i, i))
                                .collect(joining()))
                .config();
        List<Runnable> calls = new ArrayList<>();
        List<String> read = new ArrayList<>();
        try (JdbcAccount account = new JdbcAccount(config.snowflake(), world.clock)) {
            Polling polling = new Polling(
                    new ScopePollers(
                            List::of,
                            new WatchWiring(
                                    account, calls::add, world.clock, new Random(1), new SimpleMeterRegistry())),
                    config.poll(),
                    List.of((watchList, poller, changed) -> read.add(poller.name())));
            WatchList watchList = new WatchList(config, List.of());
            polling.plan(watchList, World.START);

            Instant turnsEnd = polling.step(watchList, World.START);
            assertThat(calls).hasSize(Polling.READS_AT_ONCE);
            assertThat(turnsEnd).isEqualTo(World.START.plus(Polling.TURN));

            calls.get(0).run();
            polling.step(watchList, World.START);
            assertThat(calls).hasSize(Polling.READS_AT_ONCE + 1);

            polling.step(watchList, turnsEnd);
            assertThat(calls).hasSize(SCOPES);
            calls.subList(Polling.READS_AT_ONCE + 1, SCOPES).forEach(Runnable::run);
            polling.step(watchList, turnsEnd);
            assertThat(read).hasSize(5).doesNotHaveDuplicates();
        }
    }
}
