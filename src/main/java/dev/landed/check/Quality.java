package dev.landed.check;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trigger asks of its data, besides that it has landed.
 *
 * @param maxRowDrop in percent
 * @param snapshot whether an event names the time at which its tables are to be read
 * @param pinned whether the trigger itself says {@code snapshot: true}, and so that its jobs do read at that time
 */
public record Quality(
        @Nullable BigDecimal maxRowDrop,
        boolean snapshot,
        boolean pinned,
        List<DataCheck> checks,
        Duration recheck,
        @Nullable LateRows lateRows) {

    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    /** Whether Snowflake must be asked something between the read and the event. */
    public boolean needsRound() {
        return snapshot || !checks.isEmpty();
    }

    public boolean needsReader() {
        return !checks.isEmpty() || lateRows != null;
    }

    /** Whether a table has lost too many rows. A count that is no longer shown cannot prove that it has not. */
    public boolean shrank(@Nullable Long before, @Nullable Long now) {
        if (maxRowDrop == null || before == null) {
            return false;
        }
        long lost = before - (now == null ? 0 : now);
        return lost > 0
                && BigDecimal.valueOf(lost).multiply(HUNDRED).compareTo(maxRowDrop.multiply(BigDecimal.valueOf(before)))
                        >= 0;
    }
}
