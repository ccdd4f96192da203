package dev.landed.trigger;

import dev.landed.snowflake.TableName;
import dev.landed.snowflake.Version;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One table of an event, compared with the event before.
 *
 * @param changed true on evidence of a write, false when history proves there was none, otherwise null
 * @param doubt why history could not say whether it changed, if it was asked and could not
 */
public record TableChange(
        TableName name,
        Version version,
        @Nullable Instant previousDataTimestamp,
        boolean advanced,
        boolean replaced,
        @Nullable Boolean changed,
        @Nullable Long rows,
        @Nullable Long previousRows,
        @Nullable String doubt) {}
