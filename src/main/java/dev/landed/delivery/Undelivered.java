package dev.landed.delivery;

import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** What subscribers have not received, for reading. */
public final class Undelivered {
    private final Tx tx;
    private final Handle handle;

    /** A subject's queue for one subscriber, with the position of its oldest event of some status. */
    public record Stuck(String subscriber, String subject, long event, int events) {}

    public Undelivered(Tx tx) {
        this.tx = tx;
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

    /** Whether anything is parked for a subscriber, or has been queued again and has yet to arrive. */
    boolean anyParkedOrRedelivered(String subscriber) {
        return handle.select("""
                SELECT EXISTS (SELECT 1 FROM deliveries WHERE subscriber = ? AND status = 'parked')
                    OR EXISTS (SELECT 1 FROM deliveries WHERE subscriber = ? AND status = 'pending' AND by_hand AND attempts > 0)
                """, subscriber, subscriber).mapTo(boolean.class).one();
    }

    /** How the last attempt ended for one of the subjects whose first pending event has failed. */
    Optional<String> lastFailureOfAHead(String subscriber) {
        List<Long> head = handle.select(
                        "SELECT position FROM deliveries WHERE subscriber = ? AND due_at IS NOT NULL AND trying_since IS NOT NULL LIMIT 1",
                        subscriber)
                .mapTo(long.class)
                .list();
        return new Deliveries(tx)
                .at(head).stream()
                        .map(delivery -> delivery.recentAttempts().stream()
                                .reduce((earlier, later) -> later)
                                .map(Delivery.Attempt::detail)
                                .orElse(""))
                        .findFirst();
    }

    /** The subscribers that have anything pending or parked. */
    Set<String> subscribers() {
        return handle.select(
                        "SELECT subscriber FROM deliveries WHERE due_at IS NOT NULL UNION SELECT subscriber FROM deliveries WHERE status = 'parked'")
                .mapTo(String.class)
                .set();
    }

    /** The events that are pending or parked for a subscriber, newest first, from just before a position. */
    public List<StoredEvent> events(String subscriber, long before, int limit) {
        // One query per status, since each has an index of its own.
        return Events.ROW.select(tx, """
                SELECT * FROM events WHERE position IN (
                    SELECT event FROM deliveries WHERE subscriber = ? AND status = 'pending' AND event < ?
                    UNION
                    SELECT event FROM deliveries WHERE subscriber = ? AND status = 'parked' AND event < ?
                    ORDER BY event DESC LIMIT ?)
                ORDER BY position DESC
                """, subscriber, before, subscriber, before, limit);
    }

    private static Stuck stuck(ResultSet row, StatementContext context) throws SQLException {
        return new Stuck(
                row.getString("subscriber"), row.getString("subject"), row.getLong("event"), row.getInt("events"));
    }
}
