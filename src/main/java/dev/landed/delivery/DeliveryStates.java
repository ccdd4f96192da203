package dev.landed.delivery;

import dev.landed.base.text.Words;
import dev.landed.event.Event;
import dev.landed.store.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
 * parked     -> superseded   supersede: the same. supersedeEndedGroups: its group of alerts has recovered
 * parked     -> pending      unparkOrAdd: an operator redelivers it
 * superseded -> delivered    deliver: it was in flight when it was superseded, and it arrived
 * pending, parked -> dismissed   dismiss: an operator gives it up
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
        Set<Queues.Key> met = new HashSet<>();
        // A statement does not see its own rows, so the last column says whether a row is the first of its queue here.
        Sql.insert(
                handle,
                """
                INSERT INTO deliveries (position, event, subscriber, subject, status, by_hand, queued_at, due_at)
                SELECT column1, column2, column3, column4, 'pending', column5, column6, CASE WHEN column7 AND (
                    SELECT position FROM deliveries WHERE subscriber = column3 AND subject = column4 AND status = 'pending' %s
                ) IS NULL THEN column6 END
                FROM (VALUES <rows>) AS added
                """.formatted(FIRST),
                deliveries,
                added -> Sql.row(
                        added.position(),
                        added.event(),
                        added.queue().subscriber(),
                        added.queue().subject(),
                        byHand,
                        now.toEpochMilli(),
                        met.add(added.queue())));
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
                    WHERE subscriber = ? AND subject = ? AND status = '%s' AND NOT by_hand AND position < ?
                    """.formatted(status), newest);
        }
    }

    /** The opening of a group that has ended must not be redelivered, since nothing would resolve its incident. */
    void supersedeEndedGroups(String subscriber) {
        handle.execute("""
                UPDATE deliveries SET status = 'superseded' WHERE subscriber = ? AND status = 'parked' AND EXISTS (
                    SELECT 1 FROM events WHERE events.subject = deliveries.subject AND events.position > deliveries.event AND type = ?)
                """, subscriber, Event.GROUP_CLOSED);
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

    void deliver(List<EndedAttempt> results, Instant now) {
        List<EndedAttempt> followed = followed(results);
        // What superseded a delivery in flight took over its age, which ends with its arrival.
        Sql.batch(
                handle,
                """
                UPDATE deliveries SET queued_at = (SELECT made_at FROM events WHERE events.position = deliveries.event)
                WHERE (SELECT status FROM deliveries WHERE position = ?) = 'superseded'
                    AND position = (SELECT position %s AND NOT by_hand %s)
                """.formatted(QUEUE, FIRST),
                followed,
                done -> Sql.row(
                        done.delivery().position(),
                        done.delivery().subscriber(),
                        done.delivery().subject()));
        end("'delivered'", results);
        sendToTheBack(followed, now);
    }

    void park(List<EndedAttempt> results, Instant now) {
        end("CASE status WHEN 'pending' THEN 'parked' ELSE status END", results);
        sendToTheBack(results, now);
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
                        Deliveries.log(retry.attempt()),
                        retry.attempt().delivery().position()));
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
                    retry.attempt().delivery().subscriber(),
                    retry.attempt().delivery().subject());
        });
    }

    int dismiss(String subscriber, Delivery.Status status) {
        return handle.execute(
                "UPDATE deliveries SET status = 'dismissed', due_at = NULL WHERE subscriber = ? AND status = '"
                        + Words.of(status) + "'",
                subscriber);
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

    /**
     * Those whose queue may have another pending delivery. Most have none, and one query saves two statements for each. One
     * that was superseded in flight may be gone by now, through retention, and then counts as followed.
     */
    private List<EndedAttempt> followed(List<EndedAttempt> results) {
        Set<Long> alone = Set.copyOf(Sql.byKeys(
                handle,
                """
                SELECT position FROM deliveries AS done WHERE position IN (<keys>) AND (SELECT position FROM deliveries
                    WHERE subscriber = done.subscriber AND subject = done.subject AND status = 'pending'
                      AND position != done.position %s) IS NULL
                """.formatted(FIRST),
                results.stream().map(done -> done.delivery().position()).toList(),
                (row, context) -> row.getLong(1)));
        return results.stream()
                .filter(done -> !alone.contains(done.delivery().position()))
                .toList();
    }

    private void end(String status, List<EndedAttempt> results) {
        Sql.inGroups(
                handle,
                results,
                size -> """
                UPDATE deliveries SET status = %s, due_at = NULL, attempts = attempts + 1, recent_attempts = CASE position %s END
                WHERE position IN (%s)
                """.formatted(status, "WHEN ? THEN ? ".repeat(size), Sql.repeated("?", size)),
                group -> {
                    List<Object> values = new ArrayList<>();
                    group.forEach(result ->
                            Collections.addAll(values, result.delivery().position(), Deliveries.log(result)));
                    group.forEach(result -> values.add(result.delivery().position()));
                    return values.toArray();
                });
    }

    /** The subject has had its turn, so its next delivery goes to the back, even one that took over this one's place. */
    private void sendToTheBack(List<EndedAttempt> results, Instant now) {
        long time = now.toEpochMilli();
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
