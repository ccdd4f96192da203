package dev.landed.trigger;

import dev.landed.deadline.Deadline;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a trigger asks of the time of day. It has a deadline only if it has a cutoff. */
public record TimeRules(
        ZoneId zone,
        @Nullable Window window,
        @Nullable Cutoff cutoff,
        @Nullable Deadline deadline) {
    /** A fixed start, so that a configuration is valid or not whatever the date. */
    private static final Instant SOME_TIME = Instant.parse("2026-01-01T00:00:00Z");

    /** More than a year of daily ticks, which brings every weekday and both clock changes. */
    private static final int OPENINGS_TRIED = 400;

    public boolean any() {
        return window != null || cutoff != null;
    }

    public boolean insideWindow(Instant time) {
        return window == null || window.isOpen(time);
    }

    /** Whether the window is ever open between a tick and this deadline for it. */
    public boolean canMeet(Deadline due) {
        if (window == null || cutoff == null) {
            return true;
        }
        Instant time = SOME_TIME;
        for (int i = 0; i < OPENINGS_TRIED; i++) {
            time = window.nextOpen(cutoff.after(time));
            if (due.dueFor(cutoff.atOrBefore(time), cutoff).isAfter(time)) {
                return true;
            }
        }
        return false;
    }

    /** The oldest tick that a subject has yet to use up. */
    public Optional<Instant> awaitedTick(Cursor cursor) {
        return cutoff == null
                ? Optional.empty()
                : Optional.ofNullable(cursor.ticksThrough()).map(cutoff::after);
    }
}
