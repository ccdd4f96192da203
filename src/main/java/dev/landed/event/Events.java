package dev.landed.event;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.landed.base.Refusal;
import dev.landed.base.json.DataJson;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;

/** Stored events, for reading. {@link Outbox} adds them and {@link Retention} removes them. */
public final class Events {
    public static final StoredRow<StoredEvent> ROW =
            new StoredRow<>("events", "position", Events::stored, "DELETE FROM events");

    private static final int ID_LENGTH = 34;

    private final Tx tx;
    private final Handle handle;

    /**
     * How far positions have come.
     *
     * @param newest the highest position of any event, stored or removed, or 0
     * @param removedThrough the highest position of a removed event, or 0
     * @param lastGivenOut the highest position of anything, since deliveries and runs take positions too
     */
    public record Extent(long newest, long removedThrough, long lastGivenOut) {}

    public Events(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    public Optional<StoredEvent> withId(String id) {
        return ROW.select(tx, "SELECT * FROM events WHERE id = ? ORDER BY position DESC LIMIT 1", id).stream()
                .findFirst();
    }

    public StoredEvent require(String id) {
        return withId(id)
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.UNKNOWN,
                        "There is no event " + id
                                + (id.length() < ID_LENGTH
                                        ? ". That id is cut short"
                                        : ". It may be older than store.retention")
                                + "; landed events lists what is kept."));
    }

    public List<StoredEvent> at(Collection<Long> positions) {
        return ROW.byKeys(tx, "SELECT * FROM events WHERE position IN (<keys>) ORDER BY position", positions);
    }

    /** Events made at or after a time, oldest first, from just after a position. */
    public List<StoredEvent> since(Instant time, long after, int limit) {
        return list(
                "SELECT * FROM events WHERE position > ? AND made_at >= ? ORDER BY position LIMIT ?",
                after,
                time.toEpochMilli(),
                limit);
    }

    /** A subject's events, newest first, from just before a position. */
    public List<StoredEvent> ofSubject(String subject, long before, int limit) {
        return list(
                "SELECT * FROM events WHERE subject = ? AND position < ? ORDER BY position DESC LIMIT ?",
                subject,
                before,
                limit);
    }

    /** The events of all of a trigger's subjects, newest first, from just before a position. */
    public List<StoredEvent> ofTrigger(String trigger, long before, int limit) {
        return list(
                "SELECT * FROM events WHERE trigger_name = ? AND position < ? ORDER BY position DESC LIMIT ?",
                trigger,
                before,
                limit);
    }

    /** A subject's newest event for this tick or a later one. */
    public Optional<StoredEvent> newestForTick(String subject, Instant tick) {
        return ROW
                .select(
                        tx,
                        "SELECT * FROM events WHERE subject = ? AND cutoff >= ? ORDER BY cutoff DESC, position DESC LIMIT 1",
                        subject,
                        tick.toEpochMilli())
                .stream()
                .findFirst();
    }

    /** All events, newest first, from just before a position. */
    public List<StoredEvent> latest(long before, int limit) {
        return list("SELECT * FROM events WHERE position < ? ORDER BY position DESC LIMIT ?", before, limit);
    }

    /** All events, oldest first, from just after a position. */
    public List<StoredEvent> after(long after, int limit) {
        return list("SELECT * FROM events WHERE position > ? ORDER BY position LIMIT ?", after, limit);
    }

    public List<StoredEvent> ofSubjectAfter(String subject, long after, int limit) {
        return list(
                "SELECT * FROM events WHERE subject = ? AND position > ? ORDER BY position LIMIT ?",
                subject,
                after,
                limit);
    }

    public List<StoredEvent> ofTriggerAfter(String trigger, long after, int limit) {
        return list(
                "SELECT * FROM events WHERE trigger_name = ? AND position > ? ORDER BY position LIMIT ?",
                trigger,
                after,
                limit);
    }

    /** The subjects that have had a landed event, or a run that succeeded, after a position. */
    public List<String> subjectsServedAfter(long position) {
        return handle.select(
                        "SELECT DISTINCT type, subject FROM events WHERE position > ? AND type IN (?, ?)",
                        position,
                        Event.LANDED,
                        Event.RUN_SUCCEEDED)
                .map((row, context) -> row.getString("type").equals(Event.LANDED)
                        ? row.getString("subject")
                        : RunData.subjectIn(row.getString("subject")))
                .list();
    }

    public Optional<Instant> timeAt(long position) {
        return handle.select("SELECT made_at FROM events WHERE position = ?", position)
                .map((row, context) -> Sql.time(row, "made_at"))
                .findOne();
    }

    public Extent extent() {
        return handle.select(
                        "SELECT (SELECT max(position) FROM events) AS newest, events_removed_through, last_position FROM daemon_state")
                .map((row, context) -> {
                    long removed = row.getLong("events_removed_through");
                    return new Extent(Math.max(row.getLong("newest"), removed), removed, row.getLong("last_position"));
                })
                .one();
    }

    public void remove(List<Long> positions) {
        if (!positions.isEmpty()) {
            Sql.batch(handle, "DELETE FROM events WHERE position = ?", positions, Sql::row);
            long highest = Collections.max(positions);
            handle.execute(
                    "UPDATE daemon_state SET events_removed_through = ? WHERE events_removed_through < ?",
                    highest,
                    highest);
        }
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

    private List<StoredEvent> list(String sql, Object... arguments) {
        return ROW.select(tx, sql, arguments);
    }

    private static StoredEvent stored(ResultSet row) throws SQLException {
        String body = row.getString("body");
        // No subscriber or job may be handed half an event. This builds no tree, so a burst hardly feels it.
        try (JsonParser json = DataJson.MAPPER.createParser(body)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw new SQLException("An event is a JSON object");
            }
            json.skipChildren();
        } catch (IOException e) {
            throw new SQLException("An event is whole JSON", e);
        }
        return new StoredEvent(
                row.getLong("position"),
                new Event(
                        row.getString("id"),
                        row.getString("type"),
                        row.getString("subject"),
                        row.getLong("sequence"),
                        Sql.time(row, "made_at"),
                        body));
    }
}
