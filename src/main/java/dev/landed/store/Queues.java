package dev.landed.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Deliveries as queues, one per subscriber and subject. Only the head of a queue has a due time. */
public final class Queues {
    private final Handle handle;

    record Key(String subscriber, String subject) {}

    /** A receiver's Retry-After, which holds for a queue even when a newer event takes the head's place. */
    record Wait(Key queue, Instant until) {}

    /** The first pending delivery of a subject. */
    public record Head(long position, String subject) {}

    /** What a subscriber has not received. {@code oldest} is when the oldest pending delivery was queued. */
    public record Backlog(
            long pending, long parked, @Nullable Instant oldest) {}

    Queues(Handle handle) {
        this.handle = handle;
    }

    public Optional<Instant> nextDue(String subscriber) {
        return handle.select(
                        "SELECT due_at FROM deliveries WHERE subscriber = ? AND due_at IS NOT NULL ORDER BY due_at LIMIT 1",
                        subscriber)
                .mapTo(long.class)
                .findOne()
                .map(Instant::ofEpochMilli);
    }

    /** The heads that are due by a time, and that the receiver has not asked us to keep past {@code now}. */
    public List<Head> heads(String subscriber, Instant dueBy, Instant now, int limit) {
        return handle.select("""
                        SELECT position, subject FROM deliveries
                        WHERE subscriber = ? AND due_at IS NOT NULL AND due_at <= ? AND not_before <= ?
                        ORDER BY due_at, position LIMIT ?
                        """, subscriber, dueBy.toEpochMilli(), now.toEpochMilli(), limit)
                .map(Queues::head)
                .list();
    }

    /** The newest of the heads that have never been attempted. */
    public Optional<Head> newestUntried(String subscriber) {
        return handle.select("""
                        SELECT position, subject FROM deliveries
                        WHERE subscriber = ? AND due_at IS NOT NULL AND attempts = 0
                        ORDER BY due_at DESC, position DESC LIMIT 1
                        """, subscriber).map(Queues::head).findOne();
    }

    /** Whether a newer event waits behind this delivery. A redelivery or a rerun is no newer. */
    public boolean hasNewer(Delivery delivery) {
        return handle.select("""
                        SELECT EXISTS (SELECT 1 FROM deliveries
                            WHERE subscriber = ? AND subject = ? AND status = 'pending' AND position > ? AND (? OR NOT by_hand))
                        """, delivery.subscriber(), delivery.subject(), delivery.position(), delivery.byHand())
                .mapTo(boolean.class)
                .one();
    }

    public Backlog backlog(String subscriber) {
        return handle.createQuery("""
                        SELECT (SELECT count(*) FROM deliveries WHERE subscriber = :name AND status = 'pending') AS pending,
                               (SELECT count(*) FROM deliveries WHERE subscriber = :name AND status = 'parked') AS parked,
                               (SELECT min(queued_at) FROM deliveries WHERE subscriber = :name AND due_at IS NOT NULL) AS oldest
                        """)
                .bind("name", subscriber)
                .map((row, context) ->
                        new Backlog(row.getLong("pending"), row.getLong("parked"), Sql.timeOrNull(row, "oldest")))
                .one();
    }

    /** Cuts every back-off short. A Retry-After still holds. */
    public void makeDueNow(String subscriber, Instant now) {
        handle.createUpdate("""
                        UPDATE deliveries SET due_at = CASE WHEN not_before > :now THEN not_before ELSE :now END
                        WHERE subscriber = :name AND due_at IS NOT NULL AND due_at > :now
                        """)
                .bind("name", subscriber)
                .bind("now", now.toEpochMilli())
                .execute();
    }

    /** Keeps a pause from counting towards {@code give-up-after}. */
    public void discountPause(String subscriber, Duration pause) {
        handle.execute("""
                UPDATE deliveries SET trying_since = trying_since + ?
                WHERE subscriber = ? AND due_at IS NOT NULL AND trying_since IS NOT NULL
                """, pause.toMillis(), subscriber);
    }

    List<Wait> waits(String subscriber, Instant now) {
        return handle.select(
                        "SELECT subject, not_before FROM deliveries WHERE subscriber = ? AND due_at IS NOT NULL AND due_at > ? AND not_before > ?",
                        subscriber,
                        now.toEpochMilli(),
                        now.toEpochMilli())
                .map((row, context) ->
                        new Wait(new Key(subscriber, row.getString("subject")), Sql.time(row, "not_before")))
                .list();
    }

    void applyRetryAfter(List<Wait> waits) {
        Sql.batch(handle, """
                UPDATE deliveries SET not_before = ?, due_at = ?
                WHERE due_at < ? AND position = (SELECT position FROM deliveries
                    WHERE subscriber = ? AND subject = ? AND status = 'pending' ORDER BY subject, position LIMIT 1)
                """, waits, wait -> {
            long until = wait.until().toEpochMilli();
            return Sql.row(
                    until, until, until, wait.queue().subscriber(), wait.queue().subject());
        });
    }

    void supersede(List<Key> queues, Instant now) {
        // One statement per status, since each has an index of its own.
        for (String status : List.of("pending", "parked")) {
            Sql.batch(
                    handle,
                    "UPDATE deliveries SET status = 'superseded', due_at = NULL WHERE subscriber = ? AND subject = ? AND NOT by_hand AND status = '"
                            + status + "'",
                    queues,
                    queue -> Sql.row(queue.subscriber(), queue.subject()));
        }
        advance(queues, now);
    }

    /** Gives each queue a head again after one has left it. */
    void advance(List<Key> queues, Instant now) {
        Sql.batch(handle, """
                UPDATE deliveries SET due_at = ? WHERE due_at IS NULL AND position =
                    (SELECT position FROM deliveries WHERE subscriber = ? AND subject = ? AND status = 'pending'
                     ORDER BY subject, position LIMIT 1)
                """, queues, queue -> Sql.row(now.toEpochMilli(), queue.subscriber(), queue.subject()));
    }

    private static Head head(ResultSet row, StatementContext context) throws SQLException {
        return new Head(row.getLong("position"), row.getString("subject"));
    }
}
