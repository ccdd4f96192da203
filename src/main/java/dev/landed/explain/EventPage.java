package dev.landed.explain;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Events, newest first, or oldest first for a follower.
 *
 * @param following true for a follower, whose client may insist on it
 * @param next asks for the page after. It is null on a listing's last page, and never for a follower
 * @param nextTime for a follower, the time of the event at {@code next}, if there is one
 * @param gap for a follower, why these events do not simply continue from where it was
 */
public record EventPage(
        Instant at,
        List<EventReport> events,
        @Nullable Boolean following,
        @Nullable Long next,
        @Nullable Instant nextTime,
        @Nullable Gap gap) {

    public enum Gap {
        /** Retention has removed an event that came after the follower's position. */
        RETENTION,
        /** The store was restored or replaced, so the follower's position means nothing to it. */
        RESTORED
    }

    public EventPage(Instant at, List<EventReport> events, @Nullable Long next) {
        this(at, events, null, next, null, null);
    }
}
