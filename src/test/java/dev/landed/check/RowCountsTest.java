package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Rows;
import dev.landed.trigger.State;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An event is made only for rows whose number has been judged. */
class RowCountsTest extends WithOrders {

    private static final Rows NONE = Rows.of("id", "status");

    @Test
    void anEmptyTableDoesNotPassItsChecks() {
        job(NOT_NULL);
        land(NONE);

        assertThat(world.landed()).hasSize(1);
        assertThat(world.state("job")).isEqualTo(State.TOO_FEW_ROWS);
        assertThat(world.why("job").nextStep()).contains("min-rows: 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"refresh", "commit"})
    void minRowsOfZeroLetsATableBeEmpty(String signal) {
        orders.refresh(NONE);
        String trigger = "triggers: {job: {tables: [{name: db.s.orders, signal: " + signal + "%s}], " + NOT_NULL + "}}";
        world.configure(trigger.formatted(""));
        assertThat(world.why("job").message()).contains("is empty");

        assertThat(world.configure(trigger.formatted(", min-rows: 0")).landed()).hasSize(1);
    }

    @Test
    void aReaderThatSeesNoRowsHasNotCheckedThem() {
        orders.hideRows();
        job(NOT_NULL);

        assertThat(world.state("job")).isEqualTo(State.CHECK_ERROR);
        assertThat(world.why("job").message())
                .contains("sees no row of DB.S.ORDERS, which has 2 rows", "row access policy");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tables: [db.s.orders], max-row-drop: 20%", "tables: [{name: db.s.orders, min-rows: 2}]"})
    void limitsJudgeTheRowsAtAsOf(String keys) {
        world.configure("triggers: {job: {snapshot: true, min-interval: 50s, " + keys + "}}");
        land(GOOD.with(3, "new"));
        world.jumpTo("09:00:46");
        orders.refresh(NONE.with(1, "new"));
        world.jumpTo("09:00:50");

        assertThat(world.landed()).hasSize(1);
        assertThat(world.state("job")).isIn(State.SHRUNK, State.TOO_FEW_ROWS);

        land(GOOD);
        assertThat(lastData().at("/tables/0/rows").asLong()).isEqualTo(2);
    }
}
