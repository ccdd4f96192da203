package dev.landed.store;

import java.util.Set;
import org.jdbi.v3.core.Handle;

/** One transaction. Each feature reaches its own tables through a class that takes one, as in {@code new Runs(tx)}. */
public final class Tx {
    private static final int MOST_DAMAGED_ROWS = 1_000;

    private final Engine engine;
    private final Handle handle;
    private final WriteSummary written;
    private final Set<StoredRow.Damaged> damaged;

    Tx(Engine engine, Handle handle, WriteSummary written, Set<StoredRow.Damaged> damaged) {
        this.damaged = damaged;
        this.written = written;
        this.engine = engine;
        this.handle = handle;
    }

    public DaemonRow daemon() {
        return new DaemonRow(engine, handle);
    }

    public Pauses pauses() {
        return new Pauses(handle, timeline());
    }

    public Timeline timeline() {
        return new Timeline(handle, daemon());
    }

    public Handle handle() {
        return handle;
    }

    /** Reserves this many positions, and returns the first. Events, deliveries, runs and the timeline share one counter. */
    public long positions(int count) {
        return daemon().positions(count);
    }

    /** What those who listen for commits will be told. */
    public WriteSummary written() {
        return written;
    }

    void noteDamaged(StoredRow.Damaged row) {
        if (damaged.size() < MOST_DAMAGED_ROWS) {
            damaged.add(row);
        }
    }
}
