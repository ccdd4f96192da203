package dev.landed.trigger;

import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A table as a trigger reads it.
 *
 * @param fires false for a table under {@code requires}, which must pass the gate but never fires the trigger
 */
public record Input(
        TableName name,
        Signal signal,
        boolean fires,
        @Nullable Duration maxAge,
        @Nullable Long minRows,
        @Nullable Duration staleAfter) {

    /** A dynamic table that fires its trigger and has no limits. */
    public static Input of(TableName name) {
        return new Input(name, Signal.REFRESH, true, null, null, null);
    }

    Input firing() {
        return new Input(name, signal, true, maxAge, minRows, staleAfter);
    }
}
