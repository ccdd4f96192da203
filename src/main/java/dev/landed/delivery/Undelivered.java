package dev.landed.delivery;

import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** What subscribers have not received, for reading. */
public final class Undelivered {
    private final Handle handle;

    /** A subject's queue for one subscriber, with the position of its oldest event of some status. */
    public record Stuck(String subscriber, String subject, long event, int events) {}

    public Undelivered(Tx tx) {
        handle = tx.handle();
    }

    /** The queues that have parked events, and how many each has. */
    public List<Stuck> parked() {
        return handle.select("""
                        SELECT subscriber, subject, min(event) AS event, count(*) AS events FROM deliveries
                        WHERE status = 'parked' GROUP BY subscriber, subject
                        """).map(Undelivered::stuck).list();
    }

    /** The first event of each of a subscriber's queues that has one pending, after at least this many failed attempts. */
    public List<Stuck> heads(String subscriber, int attempts) {
        return handle.select("""
                        SELECT subscriber, subject, event, 1 AS events FROM deliveries
                        WHERE subscriber = ? AND due_at IS NOT NULL AND attempts >= ?
                        """, subscriber, attempts).map(Undelivered::stuck).list();
    }

    /** The events that are pending or parked for a subscriber, newest first, from just before a position. */
    public List<StoredEvent> events(String subscriber, long before, int limit) {
        // One query per status, since each has an index of its own.
        return handle.createQuery("""
                        SELECT * FROM events WHERE position IN (
                            SELECT event FROM deliveries WHERE subscriber = :name AND status = 'pending' AND event < :before
                            UNION SELECT event FROM deliveries WHERE subscriber = :name AND status = 'parked' AND event < :before
                            ORDER BY event DESC LIMIT :most)
                        ORDER BY position DESC
                        """)
                .bind("name", subscriber)
                .bind("before", before)
                .bind("most", limit)
                .map(Events::stored)
                .list();
    }

    private static Stuck stuck(ResultSet row, StatementContext context) throws SQLException {
        return new Stuck(
                row.getString("subscriber"), row.getString("subject"), row.getLong("event"), row.getInt("events"));
    }
}
