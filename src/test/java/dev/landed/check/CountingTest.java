package dev.landed.check;

import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.ReadFailure;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;

/** On the simulator, at a time after which the rows have changed. */
class CountingTest extends CountingContract {
    @AutoClose
    private final Simulator snowflake = Simulator.start();

    private final SimulatedTable children = snowflake.create("checked.public.children");
    private final SimulatedTable parents = snowflake.createPlainTable(PARENTS);
    private final Rows none = Rows.of(COLUMNS.toArray(String[]::new));

    @Override
    String url() {
        Rows rows = none;
        for (Object[] row : CHILDREN) {
            rows = rows.with(row);
        }
        children.refresh(rows);
        parents.write(Rows.of("id").with(1).with(1).with(2).with((Object) null));
        return snowflake.url();
    }

    @Override
    Instant asOf(Account account) throws ReadFailure {
        Instant asOf = account.clock();
        children.refresh(none.with(7, 7, "a"));
        parents.write(Rows.of("id").with(9));
        return asOf;
    }
}
