package dev.landed.trigger;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a subject's next decision needs, so that it outlives the subject's events.
 *
 * @param sequence the number of events so far
 */
public record Cursor(long sequence, @Nullable Instant lastEventAt, Map<TableName, Mark> marks) {
    /** The cursor of a subject that has no past. */
    public static final Cursor NONE = new Cursor(0, null, Map.of());

    /** A cursor for which the present state of the tables is no news. */
    public static Cursor skipping(Subject subject, Function<Input, Reading> readings) {
        return NONE.join(subject, readings);
    }

    /** Follows an edit, which is no advance: an added table joins as it is now, and a removed one leaves. */
    public Cursor fittedTo(Subject subject, Function<Input, Reading> readings) {
        return equals(NONE) ? this : join(subject, readings);
    }

    private Cursor join(Subject subject, Function<Input, Reading> readings) {
        Map<TableName, Mark> fitted = new HashMap<>();
        for (Input input : subject.inputs()) {
            Mark mark = marks.get(input.name());
            boolean otherSignal =
                    mark instanceof Mark.At at && at.table().version().signal() != input.signal();
            Reading reading = readings.apply(input);
            if (mark != null && !otherSignal) {
                fitted.put(input.name(), mark);
            } else if (reading instanceof Reading.Filled filled) {
                fitted.put(input.name(), Mark.At.of(filled));
            } else if (!(reading instanceof Reading.Unreachable)) {
                fitted.put(input.name(), new Mark.Awaited());
            }
        }
        // With every table replaced by an edit and none read yet, an empty cursor could pass for NONE and fire.
        return fitted.isEmpty() ? this : new Cursor(sequence, lastEventAt, Map.copyOf(fitted));
    }

    public Cursor with(TableName table, Mark mark) {
        Map<TableName, Mark> updated = new HashMap<>(marks);
        updated.put(table, mark);
        return new Cursor(sequence, lastEventAt, Map.copyOf(updated));
    }

    /** Counts an event that leaves the versions alone. */
    public Cursor counted() {
        return new Cursor(sequence + 1, lastEventAt, marks);
    }
}
