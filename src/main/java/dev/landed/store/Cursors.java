package dev.landed.store;

import static java.util.stream.Collectors.toMap;

import dev.landed.trigger.Cursor;
import dev.landed.trigger.Trigger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The cursor table. Nothing is ever deleted from it. */
public final class Cursors {
    private final Handle handle;

    Cursors(Handle handle) {
        this.handle = handle;
    }

    public Cursor of(String subject) {
        return of(List.of(subject)).getOrDefault(subject, Cursor.NONE);
    }

    /** The cursors of those of the subjects that have one. */
    public Map<String, Cursor> of(Collection<String> subjects) {
        return Sql.byKeys(
                        handle,
                        "SELECT * FROM cursors WHERE subject IN (<keys>)",
                        subjects,
                        (row, context) -> Map.entry(
                                row.getString("subject"),
                                new Cursor(
                                        row.getLong("sequence"),
                                        Sql.timeOrNull(row, "last_event_at"),
                                        CursorFormat.read(Sql.json(row, "marks")))))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void save(Map<String, Cursor> cursors) {
        Sql.batch(handle, """
                INSERT INTO cursors (subject, sequence, last_event_at, marks) VALUES (?, ?, ?, ?)
                ON CONFLICT (subject) DO UPDATE
                SET sequence = excluded.sequence, last_event_at = excluded.last_event_at, marks = excluded.marks
                """, cursors.entrySet(), entry -> {
            Cursor cursor = entry.getValue();
            return Sql.row(
                    entry.getKey(),
                    cursor.sequence(),
                    Sql.millis(cursor.lastEventAt()),
                    CursorFormat.write(cursor.entries()));
        });
    }

    /** Whether a trigger with {@code first-run: skip} has had its first complete read. */
    public boolean hasBaseline(Trigger trigger) {
        return handle.select(
                        "SELECT count(*) > 0 FROM baselines WHERE trigger_name = ? AND per_table = ?",
                        trigger.name(),
                        trigger.perTable())
                .mapTo(boolean.class)
                .one();
    }

    public void saveBaseline(Trigger trigger, Map<String, Cursor> cursors) {
        save(cursors);
        handle.execute(
                "INSERT INTO baselines (trigger_name, per_table) VALUES (?, ?) ON CONFLICT DO NOTHING",
                trigger.name(),
                trigger.perTable());
    }
}
