package dev.landed.simulator;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * Orders commits and readings of {@code CURRENT_TIMESTAMP}, in whole milliseconds: a reading includes every commit
 * before it and none after it. To keep that true on a clock that stands still, it may run a little ahead.
 */
final class CommitClock {
    private final AccountClock timeline;
    private Instant lastReading = Instant.MIN;
    private Instant lastCommit = Instant.MIN;

    CommitClock(AccountClock timeline) {
        this.timeline = timeline;
    }

    Instant read() {
        lastReading = later(now(), later(lastReading, lastCommit));
        return lastReading;
    }

    Instant commit(Instant earliest) {
        lastCommit = later(later(unread(), lastCommit), earliest.truncatedTo(ChronoUnit.MILLIS));
        return lastCommit;
    }

    /** The time of a creation, which every later reading is past. */
    Instant create() {
        Instant created = unread();
        commit(created.plusMillis(1));
        return created;
    }

    private Instant unread() {
        return later(now(), lastReading.plusMillis(1));
    }

    private Instant now() {
        return timeline.now().truncatedTo(ChronoUnit.MILLIS);
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
