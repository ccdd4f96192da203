package dev.landed.store;

import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.config.Subscriber;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** Removes old events, their deliveries and runs, and old timeline entries, in batches too small to hold up other writes. */
public final class Retention {
    private static final int BATCH = 500;
    private static final Duration BETWEEN_SWEEPS = Duration.ofMinutes(1);

    private final Term term;
    private final Duration keep;
    private final InstantSource clock;

    /** How far this sweep has come, so that events which must stay are passed once, not once per batch. */
    private long swept;

    public Retention(Term term, Duration keep, InstantSource clock) {
        this.term = term;
        this.keep = keep;
        this.clock = clock;
    }

    /** Removes one batch, keeping what the configuration's subscribers and jobs still need, and says when to come back. */
    public Instant step(Config config) {
        Instant now = clock.instant();
        Instant cutoff = now.minus(keep);
        List<Long> events = term.read(tx -> expired(tx.handle(), "events", "made_at", swept, cutoff));
        List<Long> entries = term.read(tx -> expired(tx.handle(), "timeline", "happened_at", 0, cutoff));
        List<Long> outdated = term.read(tx -> withoutNewest(tx.handle(), events));
        if (!outdated.isEmpty() || !entries.isEmpty()) {

            term.update(tx -> {
                removeEvents(tx, outdated, config, now);
                Sql.batch(tx.handle(), "DELETE FROM timeline WHERE position = ?", entries, Sql::row);
            });
        }
        swept = events.size() < BATCH ? 0 : events.get(BATCH - 1);
        return events.size() == BATCH || entries.size() == BATCH
                ? now
                : now.plus(Collections.min(List.of(keep, BETWEEN_SWEEPS)));
    }

    /** Positions rise with time, so the old rows are the first ones, and no index on time is needed. */
    private static List<Long> expired(Handle handle, String table, String time, long after, Instant cutoff) {
        return handle.select(
                        "SELECT position FROM (SELECT position, %s AS at FROM %s WHERE position > ? ORDER BY position LIMIT ?) AS batch WHERE at < ? ORDER BY position"
                                .formatted(time, table),
                        after,
                        BATCH,
                        cutoff.toEpochMilli())
                .mapTo(long.class)
                .list();
    }

    /** A watched subject's newest event stays, with its reruns, and so does an open alert's. New subscribers need them. */
    private static List<Long> withoutNewest(Handle handle, List<Long> events) {
        return Sql.byKeys(handle, """
                SELECT position FROM events WHERE position IN (<keys>) AND NOT EXISTS (
                    SELECT 1 FROM subjects JOIN cursors ON cursors.subject = subjects.name
                    WHERE subjects.name = events.subject AND cursors.last_event_at <= events.made_at)
                    AND NOT EXISTS (SELECT 1 FROM alerts WHERE alerts.event = events.position)
                """, events, (row, context) -> row.getLong("position"));
    }

    private static void removeEvents(Tx tx, List<Long> old, Config config, Instant now) {
        Set<Long> needed =
                RunRetention.needed(tx.handle(), old, job -> config.job(job).isPresent() || config.frozen(job));
        List<Long> expired =
                old.stream().filter(event -> !needed.contains(event)).toList();
        Set<String> configured =
                config.subscribers().stream().map(Subscriber::name).collect(toSet());
        List<Delivery> unfinished = tx.deliveries().ofEvents(expired).stream()
                .filter(delivery ->
                        delivery.status() == Delivery.Status.PENDING || delivery.status() == Delivery.Status.PARKED)
                .toList();
        Set<Long> owed = unfinished.stream()
                .filter(delivery -> configured.contains(delivery.subscriber()) || config.frozen(delivery.subscriber()))
                .map(Delivery::event)
                .collect(toSet());
        List<Long> events =
                expired.stream().filter(event -> !owed.contains(event)).toList();

        // A subscriber that was removed may come back, and must find a head on what is left of its queues.
        List<Queues.Key> shortened = unfinished.stream()
                .filter(delivery -> !owed.contains(delivery.event()))
                .map(delivery -> new Queues.Key(delivery.subscriber(), delivery.subject()))
                .distinct()
                .toList();
        new DeliveryStates(tx.handle()).remove(events, shortened, now);
        RunRetention.remove(tx, events, now);
        tx.events().remove(events);
    }
}
