package dev.landed.explain;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Whether a table reflects its sources as of a time.
 *
 * @param reached whether its data timestamp is {@code asOf} or later
 * @param message how the table stands, for people
 */
public record Freshness(
        String table,
        Instant asOf,
        boolean reached,
        @Nullable Instant dataTimestamp,
        String message,
        Knowledge knowledge) {}
