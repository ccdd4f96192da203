package dev.landed.trigger;

import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A cursor's memory of one table. */
public sealed interface CursorEntry {

    /** The table was absent or unfilled when it joined the cursor, so its first version is an advance. */
    record Awaited() implements CursorEntry {}

    /**
     * The table as the last event named it.
     *
     * @param highest the highest {@link Version#generation()} so far
     * @param evidence null until a round of history has looked at the table
     */
    record At(
            TableState.Filled table,
            BigInteger highest,
            @Nullable HistoryEvidence evidence) implements CursorEntry {

        public static At of(TableState.Filled table) {
            return new At(table, table.version().generation(), null);
        }

        /** What is known of writes since this version, which must be a dynamic table's. */
        public HistoryEvidence history() {
            return evidence != null
                    ? evidence
                    : HistoryEvidence.since(table.dataTimestamp().orElseThrow());
        }

        public At with(HistoryEvidence newer) {
            return new At(table, highest, newer);
        }
    }
}
