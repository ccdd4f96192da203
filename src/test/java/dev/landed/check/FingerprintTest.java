package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Rows;
import dev.landed.simulator.Simulator;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.TableName;
import dev.landed.testing.World;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** On the simulator. */
class FingerprintTest extends FingerprintContract {
    @AutoClose
    private final Simulator snowflake = Simulator.start();

    @Override
    String url(String table, String type, List<Object> times) {
        Rows rows = Rows.of("id", TIME + " " + type);
        for (Object time : times) {
            rows = rows.with(rows.count(), time);
        }
        snowflake.create(table).refresh(rows);
        return snowflake.url();
    }

    @Override
    String runnable(String sql) {
        return sql;
    }

    @Test
    void theLongestStatementStaysUnderAMegabyte() throws ReadFailure {
        Trigger trigger =
                config(snowflake.url(), "a.b.c", "0,1,2,4,6 * * * *").triggers().get(0);
        List<Interval> intervals = trigger.time()
                .cutoff()
                .intervalsFrom(World.START)
                .limit(Fingerprints.MOST_AFTER_A_GAP)
                .toList();

        assertThat(FingerprintQuery.of(
                                Map.of(Identifiers.column(TIME), "TIMESTAMP_LTZ"),
                                TableName.parse("a.b.c"),
                                trigger,
                                intervals,
                                World.START)
                        .sql()
                        .length())
                .isLessThan(1_000_000);
    }
}
