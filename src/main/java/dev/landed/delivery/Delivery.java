package dev.landed.delivery;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event on its way to one subscriber.
 *
 * @param event the event's position
 * @param dueAt null unless it is pending and first in its subject's queue
 * @param tryingSince the first failed attempt, moved later by the length of each pause
 * @param recentAttempts the last few of {@code attempts}, oldest first
 */
public record Delivery(
        long position,
        long event,
        String subscriber,
        String subject,
        Status status,
        boolean byHand,
        @Nullable Instant dueAt,
        @Nullable Instant tryingSince,
        int attempts,
        List<Attempt> recentAttempts) {

    public enum Status {
        PENDING,
        DELIVERED,
        SUPERSEDED,
        PARKED,
        DISMISSED
    }

    /** An attempt, with the status, the partition and offset, or the error that it ended in. */
    public record Attempt(Instant at, boolean succeeded, String detail) {}
}
