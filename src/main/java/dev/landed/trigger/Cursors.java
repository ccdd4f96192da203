package dev.landed.trigger;

import dev.landed.snowflake.TableName;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** The cursor table. Nothing is ever deleted from it. */
public final class Cursors {
    public static final StoredRow<Map<TableName, CursorEntry>> ROW = new StoredRow<>(
            "cursors", "subject", row -> CursorFormat.read(Sql.json(row, "marks")), "UPDATE cursors SET marks = '{}'");

    private final Tx tx;
    private final Handle handle;

    /**
     * Stored cursors, by subject.
     *
     * @param damaged the subjects whose versions cannot be read. Their cursors in {@code all} have none, and must not be saved
     */
    public record Found(Map<String, Cursor> all, Set<String> damaged) {}

    public Cursors(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    public Cursor of(String subject) {
        return of(List.of(subject)).getOrDefault(subject, Cursor.NONE);
    }

    /** The cursors of those of the subjects that have one. */
    public Map<String, Cursor> of(Collection<String> subjects) {
        return find(subjects).all();
    }

    public Found find(Collection<String> subjects) {
        Found found = new Found(new HashMap<>(), new HashSet<>());
        Sql.byKeys(handle, "SELECT * FROM cursors WHERE subject IN (<keys>)", subjects, (row, context) -> {
            String subject = row.getString("subject");
            Optional<Map<TableName, CursorEntry>> entries = ROW.read(tx, row);
            if (entries.isEmpty()) {
                found.damaged().add(subject);
            }
            found.all()
                    .put(
                            subject,
                            new Cursor(
                                    row.getLong("sequence"),
                                    Sql.timeOrNull(row, "last_event_at"),
                                    Sql.timeOrNull(row, "ticks_through"),
                                    entries.orElse(Map.of())));
            return subject;
        });
        return found;
    }

    /** Counts an event that leaves the subject's versions alone, and returns its sequence. */
    public long nextSequence(String subject) {
        return Sql.number(handle, """
                INSERT INTO cursors (subject, sequence, marks) VALUES (?, 1, '{}')
                ON CONFLICT (subject) DO UPDATE SET sequence = cursors.sequence + 1 RETURNING sequence
                """, subject);
    }

    public void save(Map<String, Cursor> cursors) {
        Sql.insert(handle, """
                INSERT INTO cursors (subject, sequence, last_event_at, ticks_through, marks) VALUES <rows>
                ON CONFLICT (subject) DO UPDATE
                SET sequence = excluded.sequence, last_event_at = excluded.last_event_at,
                    ticks_through = excluded.ticks_through, marks = excluded.marks
                """, cursors.entrySet(), entry -> {
            Cursor cursor = entry.getValue();
            return Sql.row(
                    entry.getKey(),
                    cursor.sequence(),
                    Sql.millis(cursor.lastEventAt()),
                    Sql.millis(cursor.ticksThrough()),
                    CursorFormat.write(cursor.entries()));
        });
    }
}
