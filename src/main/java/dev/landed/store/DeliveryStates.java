package dev.landed.store;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;

/**
 * Every change of a delivery's status. No other class writes one.
 *
 * <pre>
 * (none)     -> pending      add: an event is posted, or an operator asks for it
 * pending    -> delivered    deliver: the destination acknowledged it
 * pending    -> pending      retry: an attempt failed
 * pending    -> parked       park: it can never be sent, or it is too old and a newer one waits
 * pending    -> superseded   supersede: with catch-up: latest, a newer landed event was posted
 * parked     -> superseded   supersede: the same
 * parked     -> pending      unparkOrAdd: an operator redelivers it
 * superseded -> delivered    deliver: it was in flight when it was superseded, and it arrived
 * any        -> (none)       remove: retention removes its event
 * </pre>
 *
 * A queue is the pending deliveries of one subscriber and subject. Its first is its head, and only the head has a due
 * time. Heads are sent in the order of that time, so it is the subject's place in line. Each method here leaves every
 * queue with a head, and a subject loses its place only by having an attempt.
 */
final class DeliveryStates {
    /** The queue's pending deliveries. {@link #FIRST} orders them as their index does, so that both engines use it. */
    private static final String QUEUE = "FROM deliveries WHERE subscriber = ? AND subject = ? AND status = 'pending'";

    private static final String FIRST = "ORDER BY subject, position LIMIT 1";

    private final Handle handle;

    /** A delivery to be, at {@code position}, of the event at {@code event}. */
    record NewDelivery(long position, long event, Queues.Key queue) {}

    DeliveryStates(Handle handle) {
        this.handle = handle;
    }

    /** Puts deliveries at the back of their queues. */
    void add(List<NewDelivery> deliveries, boolean byHand, Instant now) {
        long time = now.toEpochMilli();
        Sql.batch(handle, """
                INSERT INTO deliveries (position, event, subscriber, subject, status, by_hand, queued_at, due_at)
                VALUES (?, ?, ?, ?, 'pending', ?, ?, CASE WHEN NOT EXISTS (SELECT 1 %s) THEN CAST(? AS BIGINT) END)
                """.formatted(QUEUE), deliveries, added -> {
            String subscriber = added.queue().subscriber();
            String subject = added.queue().subject();
            return Sql.row(
                    added.position(), added.event(), subscriber, subject, byHand, time, subscriber, subject, time);
        });
    }

    /**
     * Lets deliveries that were just added replace the earlier ones of their queues, but for those that an operator
     * asked for. The queue keeps its age, its place and any Retry-After. A back-off ends, since the event is another.
     */
    void supersede(List<NewDelivery> newest, Instant now) {
        long time = now.toEpochMilli();
        batch(
                "UPDATE deliveries SET queued_at = (SELECT queued_at %s AND NOT by_hand %s) WHERE position = ? AND due_at IS NULL"
                        .formatted(QUEUE, FIRST),
                newest);
        Sql.batch(handle, """
                UPDATE deliveries SET (due_at, not_before) = (
                    SELECT CASE WHEN not_before > ? THEN not_before WHEN due_at > ? THEN ? ELSE due_at END, not_before %1$s %2$s)
                WHERE due_at IS NULL AND position = (SELECT position %1$s AND (by_hand OR position = ?) %2$s)
                """.formatted(QUEUE, FIRST), newest, added -> {
            String subscriber = added.queue().subscriber();
            String subject = added.queue().subject();
            return Sql.row(time, time, time, subscriber, subject, subscriber, subject, added.position());
        });
        // One statement per status, since each has an index of its own.
        for (String status : List.of("pending", "parked")) {
            batch("""
                    UPDATE deliveries SET status = 'superseded', due_at = NULL
                    WHERE subscriber = ? AND subject = ? AND status = '%s' AND NOT by_hand AND position != ?
                    """.formatted(status), newest);
        }
    }

    /** Moves parked deliveries to the back of their queues, with their attempts. One that is not parked is added. */
    void unparkOrAdd(List<NewDelivery> deliveries, Instant now) {
        int[] moved = Sql.batch(
                handle,
                """
                UPDATE deliveries SET position = ?, status = 'pending', by_hand = TRUE, queued_at = ?, trying_since = NULL
                WHERE position = (SELECT min(position) FROM deliveries WHERE event = ? AND subscriber = ? AND status = 'parked')
                """,
                deliveries,
                again -> Sql.row(
                        again.position(),
                        now.toEpochMilli(),
                        again.event(),
                        again.queue().subscriber()));
        add(
                IntStream.range(0, moved.length)
                        .filter(i -> moved[i] == 0)
                        .mapToObj(deliveries::get)
                        .toList(),
                true,
                now);
        giveHeads(deliveries.stream().map(NewDelivery::queue).distinct().toList(), now);
    }

    void deliver(List<Deliveries.Done> results, Instant now) {
        // What superseded a delivery in flight took over its age, which ends with its arrival.
        Sql.batch(
                handle,
                """
                UPDATE deliveries SET queued_at = (SELECT made_at FROM events WHERE events.position = deliveries.event)
                WHERE (SELECT status FROM deliveries WHERE position = ?) = 'superseded'
                    AND position = (SELECT position %s AND NOT by_hand %s)
                """.formatted(QUEUE, FIRST),
                results,
                done -> Sql.row(
                        done.delivery().position(),
                        done.delivery().subscriber(),
                        done.delivery().subject()));
        end("'delivered'", results, now);
    }

    void park(List<Deliveries.Park> results, Instant now) {
        end("CASE status WHEN 'pending' THEN 'parked' ELSE status END", results, now);
    }

    /** A Retry-After holds for the queue, so also for a delivery that superseded this one in flight. */
    void retry(List<Deliveries.Retry> results, Instant now) {
        Sql.batch(
                handle,
                """
                UPDATE deliveries SET due_at = CASE WHEN due_at IS NOT NULL THEN CAST(? AS BIGINT) END,
                    trying_since = coalesce(trying_since, ?), attempts = attempts + 1, recent_attempts = ?
                WHERE position = ?
                """,
                results,
                retry -> Sql.row(
                        retry.dueAt().toEpochMilli(),
                        retry.attempt().at().toEpochMilli(),
                        Deliveries.log(retry),
                        retry.delivery().position()));
        Sql.batch(handle, """
                UPDATE deliveries SET not_before = ?, due_at = CASE WHEN due_at > ? THEN due_at ELSE ? END
                WHERE position = (SELECT position %s %s)
                """.formatted(QUEUE, FIRST), results, retry -> {
            long notBefore = retry.notBefore().toEpochMilli();
            long turn = Math.max(notBefore, now.toEpochMilli());
            return Sql.row(
                    notBefore,
                    turn,
                    turn,
                    retry.delivery().subscriber(),
                    retry.delivery().subject());
        });
    }

    /** Removes the deliveries of events. {@code shortened} are the queues that lose a pending one. */
    void remove(List<Long> events, List<Queues.Key> shortened, Instant now) {
        Sql.batch(handle, "DELETE FROM deliveries WHERE event = ?", events, Sql::row);
        giveHeads(shortened, now);
    }

    /** Makes the first delivery of each queue due, if the queue has no head. */
    private void giveHeads(List<Queues.Key> queues, Instant now) {
        Sql.batch(
                handle,
                "UPDATE deliveries SET due_at = ? WHERE due_at IS NULL AND position = (SELECT position %s %s)"
                        .formatted(QUEUE, FIRST),
                queues,
                queue -> Sql.row(now.toEpochMilli(), queue.subscriber(), queue.subject()));
    }

    /** The subject has had its turn, so its next delivery goes to the back, even one that took over this one's place. */
    private void end(String status, List<? extends Deliveries.Result> results, Instant now) {
        long time = now.toEpochMilli();
        Sql.batch(
                handle,
                "UPDATE deliveries SET status = %s, due_at = NULL, attempts = attempts + 1, recent_attempts = ? WHERE position = ?"
                        .formatted(status),
                results,
                result -> Sql.row(Deliveries.log(result), result.delivery().position()));
        Sql.batch(
                handle,
                "UPDATE deliveries SET due_at = ? WHERE (due_at IS NULL OR due_at < ?) AND position = (SELECT position %s %s)"
                        .formatted(QUEUE, FIRST),
                results,
                result -> Sql.row(
                        time,
                        time,
                        result.delivery().subscriber(),
                        result.delivery().subject()));
    }

    private void batch(String sql, List<NewDelivery> deliveries) {
        Sql.batch(
                handle,
                sql,
                deliveries,
                added -> Sql.row(added.queue().subscriber(), added.queue().subject(), added.position()));
    }
}
