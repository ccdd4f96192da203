package dev.landed.trigger;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table as a read listed it.
 *
 * @param reading {@link Reading.Filled} or {@link Reading.Unfilled}
 * @param targetLag null if the table has no lag of its own, or one that we cannot read
 */
public record Observation(
        TableName name, Reading reading, @Nullable Duration targetLag, boolean suspended) {

    public Optional<Version.Refresh> refresh() {
        return reading instanceof Reading.Filled filled && filled.version() instanceof Version.Refresh refresh
                ? Optional.of(refresh)
                : Optional.empty();
    }

    public Optional<Instant> dataTimestamp() {
        return reading.dataTimestamp();
    }
}
