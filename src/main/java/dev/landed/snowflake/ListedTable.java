package dev.landed.snowflake;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table as a read listed it.
 *
 * @param reading {@link TableState.Filled}, {@link TableState.Unfilled}, or {@link TableState.Unreachable} for a
 *     fault of this table alone
 * @param targetLag null if the table has no lag of its own, or one that we cannot read
 */
public record ListedTable(
        TableName name, TableState reading, @Nullable Duration targetLag, boolean suspended, boolean lagIsDownstream) {
    public ListedTable(TableName name, TableState reading, @Nullable Duration targetLag, boolean suspended) {
        this(name, reading, targetLag, suspended, false);
    }

    /** The shortest time between two scheduled refreshes. */
    public static final Duration TICK = Duration.ofSeconds(48);

    /** Snowflake is reported to refresh every 48 s times a power of two: the longest such period within the lag. */
    public Optional<Duration> refreshPeriod() {
        return Optional.ofNullable(targetLag)
                .map(lag -> TICK.multipliedBy(Long.highestOneBit(Math.max(1, lag.toSeconds() / TICK.toSeconds()))));
    }

    public Optional<Version.Refresh> refresh() {
        return reading instanceof TableState.Filled filled && filled.version() instanceof Version.Refresh refresh
                ? Optional.of(refresh)
                : Optional.empty();
    }

    public Optional<Instant> dataTimestamp() {
        return reading.dataTimestamp();
    }
}
