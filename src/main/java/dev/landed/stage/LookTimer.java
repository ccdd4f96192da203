package dev.landed.stage;

import java.time.Duration;
import java.time.Instant;

/** When something that looks in the store from time to time does so next. */
public final class LookTimer {
    private final Duration interval;
    private Instant next = Instant.MIN;

    /** For what an operator may have done, on any replica. */
    public LookTimer() {
        this(Duration.ofSeconds(1));
    }

    public LookTimer(Duration interval) {
        this.interval = interval;
    }

    /** A look is never further off than one wait, even if the clock was set back. */
    public boolean due(Instant now) {
        return !now.isBefore(next) || now.plus(interval).isBefore(next);
    }

    public void looked(Instant now) {
        next = now.plus(interval);
    }

    public void makeDue() {
        next = Instant.MIN;
    }

    public Instant next() {
        return next;
    }
}
