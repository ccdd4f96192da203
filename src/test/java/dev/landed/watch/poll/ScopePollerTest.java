package dev.landed.watch.poll;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.snowflake.JdbcAccount;
import dev.landed.snowflake.Scope;
import dev.landed.table.ListedTable;
import dev.landed.table.TableName;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import dev.landed.watch.cadence.Cadence;
import dev.landed.watch.cadence.FixedCadence;
import dev.landed.watch.stage.WatchList;
import dev.landed.watch.stage.WatchWiring;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScopePollerTest extends InAWorld {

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
                            Scope.plan(config.triggers(), config.poll().scope()).get(0)),
                    throwing,
                    World.INTERVAL,
                    new WatchWiring(
                            account, Runnable::run, world.clock, new Random(1), new SimpleMeterRegistry(), () -> {}));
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
