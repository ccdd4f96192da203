package dev.landed.poll;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.poll.cadence.Cadence;
import dev.landed.poll.cadence.FixedCadence;
import dev.landed.simulator.SimulatedTable;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.TableName;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchWiring;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScopePollerTest extends InAWorld {

    @Test
    void theNextLeaderKnowsTheScheduleFromItsFirstRead() {
        SimulatedTable table = filled("db.s.t");
        world.configure("poll: {mode: predictive}\ntriggers: {t: {tables: [db.s.t]}}");
        assertThat(world.status().scopes().get(0).cadence()).endsWith("no refresh schedule learned");
        world.jump(Duration.ofSeconds(48));
        table.refresh();
        world.read();

        world.restart();

        assertThat(world.status().scopes().get(0).readAt()).isEqualTo(world.clock.instant());
        assertThat(world.status().scopes().get(0).cadence()).isEqualTo("just after the refreshes due every 48s");
    }

    @Test
    void aHugeDatabaseIsReadByNameAndStatusSaysWhatThatTakes() {
        IntStream.range(0, 10_000).forEach(i -> snowflake.create("db.s" + i % 500 + ".other" + i));
        List.of("db.s1.t1", "db.s2.t2", "db.s3.t3").forEach(this::filled);
        world.configure("triggers: {t: {tables: [db.s1.t1, db.s2.t2]}, u: {each: 'db.*.t3', fire-on: refresh}}");
        snowflake.journal().clear();

        world.read();

        assertThat(world.landed()).hasSize(2);
        assertThat(snowflake.journal().statements()).hasSize(3);
        assertThat(world.status().scopes().get(0).cadence())
                .isEqualTo("every 15s; over budget, at 3 statements a read");
    }

    @Test
    void aCadenceThatThrowsGivesWayToAFixedOneAndTheChangeIsStillReported() {
        filled("db.s.t");
        Config config = world.configure("triggers: {t: {tables: [db.s.t]}}").config();
        Cadence throwing = new Cadence() {
            @Override
            public Instant next(Instant started, Instant finished, Collection<ListedTable> tables) {
                throw new ArithmeticException();
            }

            @Override
            public String describe() {
                return "throwing";
            }
        };
        try (JdbcAccount account = new JdbcAccount(config.snowflake(), world.clock)) {
            ScopePoller poller = new ScopePoller(
                    new ScopeQuery.DynamicTables(
                            ScopePlan.of(config.triggers(), config.poll().scope())
                                    .get(0)),
                    throwing,
                    World.INTERVAL,
                    new WatchWiring(account, Runnable::run, world.clock, new Random(1), new SimpleMeterRegistry()));
            poller.start(World.START);

            assertThat(poller.collect(new WatchList(config, List.of()))
                            .orElseThrow()
                            .tables())
                    .containsExactly(TableName.parse("db.s.t"));
            assertThat(poller.due(World.START)).isEqualTo(World.START.plus(World.INTERVAL));
            assertThat(poller.lastRead().cadence()).isEqualTo(new FixedCadence(World.INTERVAL).describe());
        }
    }
}
