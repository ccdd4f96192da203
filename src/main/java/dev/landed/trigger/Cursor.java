package dev.landed.trigger;

import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a subject's next decision needs, so that it outlives the subject's events.
 *
 * @param sequence the number of events so far
 * @param ticksThrough where its next interval starts. Null without a cutoff, and before a first run
 */
public record Cursor(
        long sequence,
        @Nullable Instant lastEventAt,
        @Nullable Instant ticksThrough,
        Map<TableName, CursorEntry> entries) {
    /** The cursor of a subject that has no past. */
    public static final Cursor NONE = new Cursor(0, null, null, Map.of());

    /** A cursor for which the present state of the tables is no news. */
    static Cursor skipping(Subject subject, Function<Input, TableState> readings) {
        return NONE.join(subject, readings);
    }

    /** Follows an edit, which is no advance: an added table joins as it is now, and a removed one leaves. */
    public Cursor fittedTo(Subject subject, Function<Input, TableState> readings) {
        return equals(NONE) ? this : join(subject, readings);
    }

    /**
     * Follows a cutoff that was added or removed. The first interval is the one in which it was added, and a first run is
     * left to choose its own. An edit changes nothing here, so that the next interval joins the last.
     */
    public Cursor following(@Nullable Cutoff cutoff, Instant addedAt) {
        if (cutoff == null) {
            return ticksThrough == null ? this : through(null);
        }
        return ticksThrough != null || equals(NONE) ? this : through(cutoff.atOrBefore(addedAt));
    }

    public Cursor through(@Nullable Instant tick) {
        return new Cursor(sequence, lastEventAt, tick, entries);
    }

    public Cursor at(long newSequence) {
        return new Cursor(newSequence, lastEventAt, ticksThrough, entries);
    }

    private Cursor join(Subject subject, Function<Input, TableState> readings) {
        Map<TableName, CursorEntry> fitted = new HashMap<>();
        for (Input input : subject.inputs()) {
            CursorEntry entry = entries.get(input.name());
            boolean otherSignal =
                    entry instanceof CursorEntry.At at && at.table().version().signal() != input.signal();
            TableState reading = readings.apply(input);
            if (entry != null && !otherSignal) {
                fitted.put(input.name(), entry);
            } else if (reading instanceof TableState.Filled filled) {
                fitted.put(input.name(), CursorEntry.At.of(filled));
            } else if (!(reading instanceof TableState.Unreachable)) {
                fitted.put(input.name(), new CursorEntry.Awaited());
            }
        }
        // With every table replaced by an edit and none read yet, an empty cursor could pass for NONE and fire.
        return fitted.isEmpty() ? this : new Cursor(sequence, lastEventAt, ticksThrough, Map.copyOf(fitted));
    }

    /**
     * Remembers that a table's counts have moved. A table can shrink and grow back while its subject is held, and would
     * otherwise look unchanged when the hold ends.
     */
    public Cursor notingWrites(Subject subject, Function<Input, TableState> readings) {
        Cursor noted = this;
        for (Input input : subject.inputs()) {
            if (entries.get(input.name()) instanceof CursorEntry.At entry
                    && readings.apply(input) instanceof TableState.Filled table
                    && new TableProgress(input, table, entry).showsNewWrite()) {
                noted = noted.with(input.name(), entry.with(entry.history().written()));
            }
        }
        return noted;
    }

    public Cursor with(TableName table, CursorEntry entry) {
        Map<TableName, CursorEntry> updated = new HashMap<>(entries);
        updated.put(table, entry);
        return new Cursor(sequence, lastEventAt, ticksThrough, Map.copyOf(updated));
    }
}
