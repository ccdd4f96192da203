package dev.landed.store;

import static java.util.stream.Collectors.toMap;

import dev.landed.event.Event;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** Stored events, for reading. {@link Outbox} adds them and {@link Retention} removes them. */
public final class Events {
    private final Handle handle;

    Events(Handle handle) {
        this.handle = handle;
    }

    public Optional<StoredEvent> withId(String id) {
        return handle.select("SELECT * FROM events WHERE id = ? ORDER BY position DESC LIMIT 1", id)
                .map(Events::stored)
                .findOne();
    }

    public List<StoredEvent> at(Collection<Long> positions) {
        return Sql.byKeys(
                handle, "SELECT * FROM events WHERE position IN (<keys>) ORDER BY position", positions, Events::stored);
    }

    /** Events made at or after a time, oldest first, from just after a position. */
    public List<StoredEvent> since(Instant time, long after, int limit) {
        return handle.select(
                        "SELECT * FROM events WHERE position > ? AND made_at >= ? ORDER BY position LIMIT ?",
                        after,
                        time.toEpochMilli(),
                        limit)
                .map(Events::stored)
                .list();
    }

    /** A subject's events, newest first, from just before a position. */
    public List<StoredEvent> ofSubject(String subject, long before, int limit) {
        return handle.select(
                        "SELECT * FROM events WHERE subject = ? AND position < ? ORDER BY position DESC LIMIT ?",
                        subject,
                        before,
                        limit)
                .map(Events::stored)
                .list();
    }

    /** The events of all of a trigger's subjects, newest first, from just before a position. */
    public List<StoredEvent> ofTrigger(String trigger, long before, int limit) {
        return handle.select(
                        "SELECT * FROM events WHERE trigger_name = ? AND position < ? ORDER BY position DESC LIMIT ?",
                        trigger,
                        before,
                        limit)
                .map(Events::stored)
                .list();
    }

    /** A subject's newest event for this tick or a later one. */
    public Optional<StoredEvent> newestForTick(String subject, Instant tick) {
        return handle.select(
                        "SELECT * FROM events WHERE subject = ? AND cutoff >= ? ORDER BY cutoff DESC, position DESC LIMIT 1",
                        subject,
                        tick.toEpochMilli())
                .map(Events::stored)
                .findOne();
    }

    /** All events, newest first, from just before a position. */
    public List<StoredEvent> latest(long before, int limit) {
        return handle.select("SELECT * FROM events WHERE position < ? ORDER BY position DESC LIMIT ?", before, limit)
                .map(Events::stored)
                .list();
    }

    /** How many of the events at these positions each trigger has. */
    public Map<String, Integer> countByTrigger(Collection<Long> positions) {
        return Sql.byKeys(
                        handle,
                        "SELECT trigger_name FROM events WHERE position IN (<keys>)",
                        positions,
                        (row, context) -> row.getString(1))
                .stream()
                .collect(toMap(trigger -> trigger, trigger -> 1, Integer::sum, TreeMap::new));
    }

    static StoredEvent stored(ResultSet row, StatementContext context) throws SQLException {
        return new StoredEvent(
                row.getLong("position"),
                new Event(
                        row.getString("id"),
                        row.getString("type"),
                        row.getString("subject"),
                        row.getLong("sequence"),
                        Sql.time(row, "made_at"),
                        row.getString("body")));
    }
}
