package dev.landed.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.problem.ProblemKind;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.Schedule;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.InAWorld;
import dev.landed.trigger.State;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code fire-on: change}, by the free path and by refresh history. */
class ChangeTest extends InAWorld {
    private static final String ON_CHANGE = "triggers: {job: {tables: [db.s.t], fire-on: change}}";
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration TICK = Duration.ofSeconds(48);

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t");
    }

    @Test
    void aNewRowCountFiresAtOnceWithNoWarehouse() {
        world.configure(ON_CHANGE);
        table.refresh(RefreshOutcome.inserted(5));
        assertThat(world.read().landed("/data/tables/0/changed")).containsExactly("true", "true");
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUpdateBuriedUnderIdleRefreshesFiresOnce(boolean cutsByName) {
        if (cutsByName) {
            snowflake.enable(Quirk.HISTORY_CUTS_BY_NAME);
        }
        world.configure(ON_CHANGE);
        table.refresh(RefreshOutcome.updated(1));
        for (int i = 0; i < 151; i++) {
            world.clock.advance(Duration.ofMillis(50));
            table.refresh(RefreshOutcome.noData());
        }
        world.read();
        table.refresh(RefreshOutcome.noData());
        world.run(Duration.ofHours(4), HOUR);

        assertThat(world.landed("/data/tables/0/changed")).containsExactly("true", "true");
    }

    @Test
    void anUpdateThatReachesHistoryLateIsFoundInTheNextRound() {
        snowflake.lagHistory(Duration.ofMinutes(5));
        world.configure(ON_CHANGE).read();
        table.refresh(RefreshOutcome.updated(1));
        assertThat(world.read().state("job")).isEqualTo(State.UNCHANGED);

        assertThat(world.jump(HOUR).landed("/data/tables/0/changed")).containsExactly("true", "true");
    }

    @Test
    void anIdleDayMakesNoEventAndAtMostARoundAnHourAcrossRestarts() {
        table.schedule(Schedule.every(TICK).noData(1));
        world.configure(ON_CHANGE);
        for (int i = 0; i < 8; i++) {
            world.run(Duration.ofHours(3), TICK.multipliedBy(5)).restart();
        }
        assertThat(world.landed()).hasSize(1);
        assertThat(world.state("job")).isEqualTo(State.UNCHANGED);
        assertThat(snowflake.journal().usage().warehouseStatements()).isEqualTo(24);
    }

    @Test
    void anIdleDayOnRefreshWakesNoWarehouseEvenIfOneIsNamed() {
        table.schedule(Schedule.every(TICK).noData(1));
        world.configure("# warehouse\ntriggers: {job: {tables: [db.s.t]}}")
                .run(Duration.ofDays(1), TICK.multipliedBy(5));
        assertThat(world.landed()).hasSize(361);
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @Test
    void hourlyRoundsReadLessThanAFifthOfTheRowsTwice() {
        table.schedule(Schedule.every(TICK).noData(1));
        world.configure(ON_CHANGE).run(Duration.ofHours(4).plus(TICK.multipliedBy(5)), TICK.multipliedBy(5));
        assertThat(snowflake.historyRowsServed()).isBetween(4 * 75L, 4 * 90L);
    }

    @Test
    void twoSubjectsOfOneTableEachGetTheRowsSinceTheirOwnEvent() {
        world.configure(ON_CHANGE).read();
        table.refresh(RefreshOutcome.noData());
        world.read();
        table.refresh(RefreshOutcome.updated(1));
        world.read()
                .configure(
                        "triggers: {job: {tables: [db.s.t], fire-on: change}, new: {tables: [db.s.t], fire-on: change}}");
        table.refresh(RefreshOutcome.noData());
        world.read().jump(HOUR);

        assertThat(world.events("job")).hasSize(2);
        assertThat(world.events("new")).hasSize(1);
    }

    @Test
    void historyRestsOnceItHasProvedAStoppedTableUnchanged() {
        world.configure(ON_CHANGE).read();
        table.refresh(RefreshOutcome.noData());
        world.read().run(Duration.ofHours(10), HOUR);
        assertThat(snowflake.journal().usage().warehouseStatements()).isEqualTo(2);
    }

    @Test
    void historyIsNeverReadWhenItIsOff() {
        world.configure("poll: {mode: fixed, history-interval: never}\n" + ON_CHANGE);
        table.refresh(RefreshOutcome.updated(1));
        assertThat(world.run(Duration.ofHours(3), HOUR).state("job")).isEqualTo(State.UNCHANGED);
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @Test
    void aFailedRoundFiresWithChangedNull() {
        world.configure(ON_CHANGE);
        snowflake.inject(Fault.error(606).on("REFRESH_HISTORY"));
        table.refresh(RefreshOutcome.noData());
        world.read();
        assertFiredInDoubt("Warehouse XS is not available");
    }

    @Test
    void twoRoundsWithoutARowFireWithChangedNull() {
        snowflake.lagHistory(Duration.ofDays(1));
        world.configure(ON_CHANGE);
        table.refresh(RefreshOutcome.noData());
        assertThat(world.read().landed()).hasSize(1);
        world.jump(HOUR);
        assertFiredInDoubt("two rounds");
    }

    @Test
    void aMarkOlderThanHistoryFiresWithChangedNull() {
        world.configure(ON_CHANGE).jump(Duration.ofDays(8));
        table.refresh(RefreshOutcome.noData());
        world.read();
        assertFiredInDoubt("seven days");
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();

        world.jump(Duration.ofHours(25));
        assertThat(world.problems(ProblemKind.HISTORY_FAILING)).isEmpty();
    }

    private void assertFiredInDoubt(String cause) {
        assertThat(world.landed("/data/tables/0/changed")).containsExactly("true", "null");
        assertThat(world.problems(ProblemKind.HISTORY_FAILING).get(0).detail()).contains("DB.S.T", cause);
    }

    @Test
    void aChangeThatOnlyAHeldReadSawStillCounts() {
        SimulatedTable orders = snowflake.create("db.s.orders");
        orders.refresh(RefreshOutcome.inserted(22_000));
        world.configure("""
                poll: {mode: fixed, history-interval: never}
                triggers: {orders: {tables: [{name: db.s.orders, min-rows: 5000}], fire-on: change}}
                """).read();
        orders.refresh(RefreshOutcome.changed(0, 21_900));
        assertThat(world.read().state("orders")).isEqualTo(State.TOO_FEW_ROWS);

        orders.refresh(RefreshOutcome.inserted(21_900));
        world.restart();

        assertThat(world.events("orders"))
                .extracting(event -> event.at("/data/tables/0/rows").asInt())
                .containsExactly(22_000, 22_000);
        assertThat(world.events("orders").get(1).at("/data/tables/0/changed").asBoolean())
                .isTrue();
    }
}
