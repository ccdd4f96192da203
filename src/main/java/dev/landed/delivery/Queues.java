package dev.landed.delivery;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Deliveries as queues, one per subscriber and subject. {@link DeliveryStates} says how they move. */
public final class Queues {
    private final Handle handle;

    record Key(String subscriber, String subject) {}

    /** The first pending delivery of a subject. */
    public record Head(long position, String subject) {}

    /** What a subscriber has not received. {@code oldest} is when the longest wait began, which superseding does not end. */
    public record Backlog(
            long pending, long parked, @Nullable Instant oldest) {}

    public Queues(Tx tx) {
        handle = tx.handle();
    }

    /** Those of the subscribers that have a pending delivery. Hundreds of idle ones cost one statement. */
    public Set<String> withPending(Collection<String> subscribers) {
        return Set.copyOf(Sql.byKeys(handle, """
                SELECT column1 FROM (VALUES <keys as rows>) AS names
                WHERE (SELECT min(due_at) FROM deliveries WHERE subscriber = column1 AND due_at IS NOT NULL) IS NOT NULL
                """, subscribers, (row, context) -> row.getString(1)));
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

    /** As {@link #heads}, for those that are due and have never been attempted. */
    public List<Head> untriedHeads(String subscriber, Instant now, int limit) {
        return handle.select("""
                        SELECT position, subject FROM deliveries
                        WHERE subscriber = ? AND due_at IS NOT NULL AND due_at <= ? AND attempts = 0
                        ORDER BY due_at, position LIMIT ?
                        """, subscriber, now.toEpochMilli(), limit)
                .map(Queues::head)
                .list();
    }

    /** The newest of the heads that are due and have never been attempted. */
    Optional<Head> newestUntried(String subscriber, Instant now) {
        return handle.select("""
                        SELECT position, subject FROM deliveries
                        WHERE subscriber = ? AND due_at IS NOT NULL AND due_at <= ? AND attempts = 0
                        ORDER BY due_at DESC, position DESC LIMIT 1
                        """, subscriber, now.toEpochMilli())
                .map(Queues::head)
                .findOne();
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

    /** Cuts every wait short, for a new destination, which has asked for none. */
    void forgetWaits(String subscriber, Instant now) {
        handle.execute(
                "UPDATE deliveries SET not_before = 0 WHERE subscriber = ? AND due_at IS NOT NULL AND not_before > ?",
                subscriber,
                now.toEpochMilli());
        makeDueNow(subscriber, now);
    }

    /** Keeps a pause from counting towards {@code give-up-after}. */
    public void discountPause(String subscriber, Duration pause) {
        handle.execute("""
                UPDATE deliveries SET trying_since = trying_since + ?
                WHERE subscriber = ? AND due_at IS NOT NULL AND trying_since IS NOT NULL
                """, pause.toMillis(), subscriber);
    }

    private static Head head(ResultSet row, StatementContext context) throws SQLException {
        return new Head(row.getLong("position"), row.getString("subject"));
    }
}
