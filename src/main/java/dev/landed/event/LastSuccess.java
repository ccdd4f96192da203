package dev.landed.event;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where a job last succeeded for a subject, from which an incremental one goes on. A part is null if that event lacked it. */
public record LastSuccess(
        @Nullable Instant dataTimestamp,
        @Nullable Instant asOf,
        @Nullable Instant cutoff) {}
