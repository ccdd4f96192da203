package dev.landed.poll;

import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the last complete read showed of a watched table.
 *
 * @param reading anything but {@link TableState.Unreachable}. The store does not keep {@code bytes}
 * @param since when we first saw it at this version, or absent, or unfilled
 * @param nearest for an absent table, a visible one with a similar name
 * @param landings the latest versions that we saw, newest first. The store keeps these by itself
 */
public record StoredTable(
        TableName table,
        Signal signal,
        String scope,
        TableState reading,
        Instant since,
        @Nullable Duration targetLag,
        boolean suspended,
        @Nullable String nearest,
        List<Landing> landings) {

    /** A new version, and when a read first showed it. A commit has no time of its own, so it has the read's. */
    public record Landing(Instant dataTimestamp, Instant seenAt) {}

    public Optional<Instant> dataTimestamp() {
        return reading.dataTimestamp();
    }

    public boolean dismissed() {
        return since.equals(Instant.EPOCH);
    }

    /** The longest time between two of its recent refreshes, once two have been seen. */
    Optional<Duration> longestGap() {
        return IntStream.range(1, landings.size())
                .mapToObj(i -> Duration.between(
                        landings.get(i).dataTimestamp(), landings.get(i - 1).dataTimestamp()))
                .max(Comparator.naturalOrder());
    }
}
