package dev.landed.deadline;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A tick that had no event, or no succeeded run of a job, by its deadline.
 *
 * @param job null for the trigger's own deadline
 * @param endedAt null while the subject is late. Then, when that tick was served, or the deadline removed
 */
public record MissedDeadline(
        String subject,
        @Nullable String job,
        Instant tick,
        Instant dueAt,
        @Nullable Instant endedAt) {

    public boolean open() {
        return endedAt == null;
    }

    public MissedDeadline ended(Instant at) {
        return new MissedDeadline(subject, job, tick, dueAt, at);
    }
}
