package dev.landed.retention;

import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.delivery.DeliveryRetention;
import dev.landed.delivery.Subscriber;
import dev.landed.event.Events;
import dev.landed.job.RunRetention;
import dev.landed.store.Sql;
import dev.landed.store.StoreSettings;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;

/**
 * Removes old events, their deliveries and runs, and old timeline entries, in batches too small to hold up other writes.
 * While the store is short of space, it goes on to younger ones, oldest first.
 */
public final class Retention {
    private static final int BATCH = 500;
    private static final Duration BETWEEN_SWEEPS = Duration.ofMinutes(1);

    /** Nothing fires while the disk is full, so that does not wait for a sweep. */
    private static final Duration BETWEEN_LOOKS_AT_THE_DISK = Duration.ofSeconds(1);

    private final Term term;
    private final Duration keep;
    private final SpaceBudget space;
    private final InstantSource clock;

    /** How far this sweep has come, so that events which must stay are passed once, not once per batch. */
    private long swept;

    /** The newest old event that any sweep has passed. Those up to it that remain were needed then. */
    private long passed;

    /** Where the next sweep begins. Each looks again at one batch of those that remain, and goes on only while some can go. */
    private long nextStart;

    /** The time of the newest event that went early. The timeline is kept no further back. */
    private Instant shortenedTo = Instant.MIN;

    private Instant nextSweep = Instant.MIN;

    public Retention(Term term, StoreSettings settings, InstantSource clock) {
        this.term = term;
        this.clock = clock;
        keep = settings.retention();
        space = new SpaceBudget(term, settings);
    }

    /** Removes a batch if one is due, keeping what subscribers and jobs still need, and says when to come back. */
    public Instant step(Config config) {
        Instant now = clock.instant();
        // Never further off than one wait, even if the clock was set back.
        if (!now.isBefore(nextSweep) || now.plus(BETWEEN_SWEEPS).isBefore(nextSweep) || space.diskFull(now)) {
            nextSweep = removeBatch(config, now) ? now : now.plus(Collections.min(List.of(keep, BETWEEN_SWEEPS)));
        }
        return Collections.min(List.of(nextSweep, now.plus(BETWEEN_LOOKS_AT_THE_DISK)));
    }

    /** Says whether the sweep has more to do. */
    private boolean removeBatch(Config config, Instant now) {
        Instant cutoff = now.minus(keep);
        List<Long> old = term.read(tx -> expired(tx.handle(), "events", "made_at", swept, cutoff));
        boolean early = old.isEmpty() && space.exceeded(now);
        List<Long> events =
                early ? term.read(tx -> expired(tx.handle(), "events", "made_at", swept, now.plusMillis(1))) : old;
        Instant timelineCutoff = Collections.max(List.of(cutoff, shortenedTo));
        List<Long> entries = term.read(tx -> expired(tx.handle(), "timeline", "happened_at", 0, timelineCutoff));
        List<Long> outdated = term.read(tx -> withoutNewest(tx.handle(), events));
        boolean removed = false;
        if (!outdated.isEmpty() || !entries.isEmpty()) {
            // What waits for a removed subscriber or job is kept for the whole retention, in case it comes back.
            Predicate<String> jobs = job -> early || config.job(job).isPresent() || config.frozen(job);
            Set<String> configured =
                    config.subscribers().stream().map(Subscriber::name).collect(toSet());
            Predicate<String> subscribers = name -> early || configured.contains(name) || config.frozen(name);
            Optional<Instant> newestRemoved = term.write(tx -> {
                Sql.batch(tx.handle(), "DELETE FROM timeline WHERE position = ?", entries, Sql::row);
                Set<Long> awaited = RunRetention.awaited(
                        tx.handle(), outdated, jobs, job -> config.job(job).isEmpty());
                return removeEvents(
                        tx,
                        outdated.stream()
                                .filter(event -> !awaited.contains(event))
                                .toList(),
                        jobs,
                        subscribers,
                        now);
            });
            removed = newestRemoved.isPresent();
            shortenedTo = newestRemoved.filter(shortenedTo::isBefore).orElse(shortenedTo);
        }
        if (!events.isEmpty()) {
            swept = events.get(events.size() - 1);
            if (early) {
                // While space is short, every sweep looks at everything.
                passed = 0;
                nextStart = 0;
            } else if (swept < passed && events.size() == BATCH && !removed) {
                nextStart = swept;
                swept = passed;
            } else {
                passed = Math.max(passed, swept);
            }
        } else if (entries.size() < BATCH) {
            space.nothingLeftToRemove(now);
            swept = nextStart;
            nextStart = 0;
            return false;
        }
        return true;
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
                    AND NOT EXISTS (SELECT 1 FROM problems WHERE problems.event = events.position)
                """, events, (row, context) -> row.getLong("position"));
    }

    /** Keeps those that one of these jobs or subscribers needs, and returns the time of the newest that went. */
    private static Optional<Instant> removeEvents(
            Tx tx, List<Long> old, Predicate<String> jobs, Predicate<String> subscribers, Instant now) {
        Set<Long> needed = RunRetention.needed(tx.handle(), old, jobs);
        List<Long> expired =
                old.stream().filter(event -> !needed.contains(event)).toList();
        List<Long> events = DeliveryRetention.removeUnlessOwed(tx, expired, subscribers, now);
        Optional<Instant> newest = new Events(tx)
                .at(events.stream().max(Long::compare).stream().toList()).stream()
                        .map(stored -> stored.event().time())
                        .findFirst();

        RunRetention.remove(tx, events, now);
        new Events(tx).remove(events);
        return newest;
    }
}
