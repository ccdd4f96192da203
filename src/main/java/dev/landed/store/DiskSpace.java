package dev.landed.store;

import java.time.Duration;

/** How much room the store takes, and whether it has run out. */
public final class DiskSpace {
    private final Engine engine;
    private volatile boolean filledUp;

    DiskSpace(Engine engine) {
        this.engine = engine;
    }

    /** Whether a write has found the disk full since {@link #forgetFilledUp}. */
    public boolean filledUp() {
        return filledUp;
    }

    public void forgetFilledUp() {
        filledUp = false;
    }

    public long usedBytes(Tx tx) {
        return engine.usedBytes(tx.handle());
    }

    /** How long it may take until new rows can use the space of removed ones. */
    public Duration returnsWithin() {
        return engine.spaceReturnsWithin();
    }

    void noteFilledUp() {
        filledUp = true;
    }
}
