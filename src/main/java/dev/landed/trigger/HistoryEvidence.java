package dev.landed.trigger;

import dev.landed.snowflake.Refresh;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What refresh history has shown of one table since the cursor's version of it.
 *
 * @param checkedThrough the next round reads from here. It trails {@code newestRow} by a round or by {@link #OVERLAP},
 *     whichever is less, so that a row which reaches the history after a later one is still found
 * @param emptyRounds rounds in a row that had nothing new, although the table had advanced
 * @param doubt why history cannot answer, if it cannot
 */
public record HistoryEvidence(
        Instant checkedThrough,
        Instant newestRow,
        int emptyRounds,
        boolean wrote,
        @Nullable String doubt) {
    public static final Duration OVERLAP = Duration.ofMinutes(5);

    /** Snowflake keeps seven days. The margin keeps a query's start inside them while it runs. */
    private static final Duration HISTORY_KEPT = Duration.ofDays(7).minusMinutes(10);

    private static final int EMPTY_ROUNDS_ALLOWED = 2;

    public static HistoryEvidence since(Instant dataTimestamp) {
        return new HistoryEvidence(dataTimestamp, dataTimestamp, 0, false, null);
    }

    /** Whether history shows that nothing was written up to and including this refresh. */
    public boolean provesUnchanged(Instant dataTimestamp) {
        return !wrote && doubt == null && !checkedThrough.isBefore(dataTimestamp);
    }

    public boolean outlivedHistory(Instant now) {
        return checkedThrough.isBefore(now.minus(HISTORY_KEPT));
    }

    /**
     * Takes in a round of history for a table that was last seen at {@code dataTimestamp}. Later rows are left to the
     * next round: to fire on one now would name a version that lacks the write.
     */
    public HistoryEvidence after(List<Refresh> history, Instant dataTimestamp) {
        Instant newest = newestRow;
        boolean written = wrote;
        for (Refresh row : history) {
            if (needs(row, dataTimestamp)) {
                written |= row.wrote();
                newest = row.dataTimestamp().isAfter(newest) ? row.dataTimestamp() : newest;
            }
        }
        int empty = newest.equals(newestRow) && dataTimestamp.isAfter(newest) ? emptyRounds + 1 : 0;
        Instant checked = Collections.max(List.of(newestRow, newest.minus(OVERLAP)));
        HistoryEvidence next = new HistoryEvidence(checked, newest, empty, written, doubt);
        return empty < EMPTY_ROUNDS_ALLOWED ? next : next.doubted("two rounds of refresh history had no row for it");
    }

    /** Whether a round for a table that was last seen at {@code dataTimestamp} takes this row in. */
    public boolean needs(Refresh row, Instant dataTimestamp) {
        return row.dataTimestamp().isAfter(checkedThrough)
                && !row.dataTimestamp().isAfter(dataTimestamp);
    }

    /** A read has shown a write, so history need not. */
    HistoryEvidence written() {
        return new HistoryEvidence(checkedThrough, newestRow, emptyRounds, true, doubt);
    }

    public HistoryEvidence doubted(String cause) {
        return new HistoryEvidence(checkedThrough, newestRow, emptyRounds, wrote, cause);
    }
}
