package dev.landed.stage;

import java.time.Duration;
import java.time.Instant;

/** When a stage next looks in the store for what an operator may have done, on any replica. */
public final class LookTimer {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private Instant next = Instant.MIN;

    /** A look is never further off than one wait, even if the clock was set back. */
    public boolean due(Instant now) {
        return !now.isBefore(next) || now.plus(BETWEEN_LOOKS).isBefore(next);
    }

    public void looked(Instant now) {
        next = now.plus(BETWEEN_LOOKS);
    }

    public void makeDue() {
        next = Instant.MIN;
    }

    public Instant next() {
        return next;
    }
}
