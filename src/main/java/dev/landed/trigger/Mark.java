package dev.landed.trigger;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A cursor's memory of one table. */
public sealed interface Mark {

    /** The table was absent or unfilled when it joined the cursor, so its first version is an advance. */
    record Awaited() implements Mark {}

    /**
     * The table as the last event named it.
     *
     * @param highest the highest {@link Version#generation()} so far
     * @param evidence null until a round of history has looked at the table
     */
    record At(
            Reading.Filled table,
            BigInteger highest,
            @Nullable Evidence evidence) implements Mark {

        static At of(Reading.Filled table) {
            return new At(table, table.version().generation(), null);
        }

        public At with(Evidence newer) {
            return new At(table, highest, newer);
        }
    }
}
