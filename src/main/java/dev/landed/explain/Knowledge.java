package dev.landed.explain;

import dev.landed.problem.Severity;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far an answer can be trusted.
 *
 * @param leader the replica that reads Snowflake, or null if none does
 * @param readAt the oldest of the reads that the answer rests on, or null if there has been none
 * @param warning why the answer may be out of date, or null if it is current. Show it before anything else
 */
public record Knowledge(
        @Nullable String leader,
        @Nullable Instant readAt,
        @Nullable String warning) {
    /** What was well when we last knew may not be now. */
    Severity severity() {
        return warning == null ? Severity.OK : Severity.PROBLEM;
    }
}
