package dev.landed.testing;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** A clock that moves only when told. */
public final class ManualClock implements InstantSource {
    private volatile Instant now;
    private volatile boolean released;

    public ManualClock(Instant start) {
        now = start;
    }

    @Override
    public Instant instant() {
        return released ? Instant.now() : now;
    }

    public void set(Instant time) {
        now = time;
    }

    public void advance(Duration length) {
        set(now.plus(length));
    }

    /** From now on it shows the real time. */
    void release() {
        released = true;
    }
}
