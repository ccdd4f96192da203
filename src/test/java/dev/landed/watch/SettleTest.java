package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.InAWorld;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SettleTest extends InAWorld {

    private SimulatedTable first;
    private SimulatedTable second;

    @BeforeEach
    void startAndLetItSettle() {
        first = filled("db.s.a");
        second = filled("db.s.b");
        world.configure("triggers: {job: {tables: [db.s.a, db.s.b], settle: 5m}}")
                .jumpTo("09:05");
        assertThat(world.landed()).hasSize(1);
    }

    private void refreshAt(String time, SimulatedTable table) {
        world.clock.set(World.at(time));
        table.refresh();
        world.settle();
    }

    @Test
    void twoWritesOfOneBuildMakeOneEvent() {
        refreshAt("10:00", first);
        refreshAt("10:04", second);

        assertThat(world.jumpTo("10:08:59").state("job")).isEqualTo(State.SETTLING);
        assertThat(world.jumpTo("10:09").landed("/data/tables/1/advanced")).containsExactly("true", "true");
    }

    @Test
    void aRestartKeepsTheWait() {
        refreshAt("10:00", first);
        world.jumpTo("10:03").restart();

        assertThat(world.jumpTo("10:04:59").landed()).hasSize(1);
        assertThat(world.jumpTo("10:05").landed()).hasSize(2);
    }

    @Test
    void tablesThatNeverRestWaitSixTimesAsLong() {
        for (int minute = 0; minute < 60; minute += 2) {
            refreshAt("10:%02d".formatted(minute), first);
        }

        assertThat(world.jumpTo("11:00").landed("/time"))
                .extracting(Instant::parse)
                .containsExactly(World.at("09:05"), World.at("10:30"), World.at("11:00"));
    }

    @Test
    void fireDoesNotWait() {
        refreshAt("10:00", first);

        assertThat(world.fire("job", false).event()).isNotNull();
    }
}
