package dev.landed.alert;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.landed.cause.CauseReads;
import dev.landed.cause.Suspects;
import dev.landed.config.Config;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.delivery.Subscriber;
import dev.landed.problem.AlertProblem;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.trigger.LogFields;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The stage that keeps the stored alerts in line with what is wrong, and tells subscribers.
 *
 * <pre>
 * (none)  -> waiting   a hold begins. The row remembers when, through checks and outages
 * (none)  -> open      with its unhealthy event
 * waiting -> open      the same, after 15 minutes
 * waiting -> (none)    the hold ends
 * open    -> (none)    with its recovered event
 * </pre>
 *
 * Alerts open first, then groups hear of them, and only then do any close. So an alert that is over as soon as it opens
 * still reaches everyone, whatever crashes between the steps.
 */
public final class AlertEvents implements Stage {
    private static final Logger LOG = LoggerFactory.getLogger(AlertEvents.class);
    private static final int MOST_LOG_LINES = 10;
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);

    /** A look reads every alert, so with 50,000 open the looks are 25 s apart. */
    private static final Duration REST_PER_ALERT = Duration.ofNanos(500_000);

    private static final int BATCH = 500;

    /** Groups hear once a look finds nothing more to open, so that one failure is one message. A trickle must not keep them waiting. */
    private static final Duration LONGEST_WAIT_FOR_MORE = Duration.ofSeconds(30);

    private final Term term;
    private final Supplier<Config> planned;
    private final CauseReads causes;

    private Instant nextLook = Instant.MIN;
    private long releaseCountSeen;

    /** These two are set before a write, since one that throws may have committed. */
    private @Nullable Instant groupsBehindSince;

    private boolean newcomersBehind;

    /** What the last look found and is still to be stored. A look reads every alert, so one serves many batches. */
    private @Nullable Look unfinished;

    private record Look(Deque<Trouble> due, Deque<Alerts.Alert> waiting, Deque<Alerts.Alert> over, int stored) {
        boolean opens() {
            return !due.isEmpty() || !waiting.isEmpty();
        }
    }

    public AlertEvents(Term term, Supplier<Config> planned, CauseReads causes) {
        this.planned = planned;
        this.term = term;
        this.causes = causes;
    }

    /** Asks for a look now, as incidents have opened or closed. */
    public void lookSoon() {
        if (!nextLook.equals(WHEN_WOKEN)) {
            nextLook = Instant.MIN;
        }
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        nextLook = Instant.MIN;
        unfinished = null;
        groupsFallBehind(now);
        newcomersBehind = true;
        // A miss stays in the store until it is told, and of one that an edit has removed there is nothing to tell.
        Config config = planned.get();
        List<MissedDeadline> moot = term.read(tx -> new MissedDeadlines(tx).untold(Integer.MAX_VALUE)).stream()
                .filter(missed -> !config.alerts()
                        || (watchList.subject(missed.subject()).isEmpty() && !config.frozen(missed.subject())))
                .toList();
        if (!moot.isEmpty()) {
            term.update(tx -> new MissedDeadlines(tx).markTold(moot));
        }
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        if (releaseCountSeen != causes.releaseCount()) {
            releaseCountSeen = causes.releaseCount();
            lookSoon();
        }
        if (now.isBefore(nextLook)) {
            return nextLook;
        }
        Config config = planned.get();
        boolean fresh = unfinished == null;
        Look look = unfinished == null ? term.read(tx -> look(tx, watchList, now)) : unfinished;
        // After a write that throws, only a new look can tell what it did.
        unfinished = null;
        if (look.opens()) {
            open(look, watchList, now);
            return now;
        }
        if (fresh) {
            tellGroups(watchList, now);
        }
        if (!look.over().isEmpty()) {
            List<Alerts.Alert> over = batchOf(look.over());
            groupsFallBehind(now);
            term.update(tx -> new AlertChanges(tx, watchList, planned.get(), now).close(over));
            unfinished = look.over().isEmpty() ? null : look;
            return now;
        }
        if (newcomersBehind && look.stored() > 0) {
            term.update(tx -> new AlertChanges(tx, watchList, planned.get(), now).tellNewcomers());
        }
        newcomersBehind = false;
        nextLook = config.alerts()
                ? now.plus(Collections.max(List.of(BETWEEN_LOOKS, REST_PER_ALERT.multipliedBy(look.stored()))))
                : WHEN_WOKEN;
        return nextLook;
    }

    private void open(Look look, WatchList watchList, Instant now) {
        List<Trouble> due = batchOf(look.due());
        List<Alerts.Alert> waiting = batchOf(look.waiting());
        if (!due.isEmpty()) {
            groupsFallBehind(now);
        }
        term.update(tx -> {
            new Alerts(tx).save(waiting);
            new AlertChanges(tx, watchList, planned.get(), now).open(due);
        });
        report(due);
        if (look.opens()) {
            unfinished = look;
        } else if (groupsBehindSince != null && now.isAfter(groupsBehindSince.plus(LONGEST_WAIT_FOR_MORE))) {
            tellGroups(watchList, now);
        }
    }

    private void groupsFallBehind(Instant now) {
        groupsBehindSince = requireNonNullElse(groupsBehindSince, now);
    }

    private void tellGroups(WatchList watchList, Instant now) {
        if (groupsBehindSince != null) {
            for (Subscriber subscriber : planned.get().subscribers()) {
                if (subscriber.destination().groupsAlerts()) {
                    term.update(tx -> new Grouping(tx, watchList, planned.get(), subscriber, now).catchUp());
                }
            }
            groupsBehindSince = null;
        }
    }

    /** Tables and scopes have had their lines from the stage that made their events. */
    private static void report(List<Trouble> opened) {
        List<Alerts.Key> keys = opened.stream()
                .filter(Trouble.OfSubject.class::isInstance)
                .map(Trouble::key)
                .toList();
        if (keys.size() > MOST_LOG_LINES) {
            LOG.warn("{} alerts have opened. landed status lists the problems.", keys.size());
            return;
        }
        keys.forEach(key -> LogFields.ofSubject(key.subject())
                .job(key.job().isEmpty() ? null : key.job())
                .warn(LOG, "An alert has opened for {}: {}. landed why explains it.", key.subject(), key.problem()));
    }

    private Look look(Tx tx, WatchList watchList, Instant now) {
        Map<Alerts.Key, Alerts.Alert> stored = new Alerts(tx).all();
        Map<Alerts.Key, Trouble> troubles =
                planned.get().alerts() ? Troubles.find(tx, watchList, planned.get(), stored, now) : Map.of();
        Deque<Trouble> due = new ArrayDeque<>();
        Deque<Alerts.Alert> waiting = new ArrayDeque<>();
        for (Trouble trouble : troubles.values()) {
            Alerts.Alert known = stored.get(trouble.key());
            if (trouble instanceof Trouble.OfSubject hold && !hold.due(now)) {
                if (known == null && hold.problem() == AlertProblem.HELD) {
                    waiting.add(new Alerts.Alert(hold.key(), hold.since(), null));
                }
            } else if ((known == null || known.event() == null) && !awaitsCause(tx, trouble, watchList, now)) {

                due.add(trouble);
            }
        }
        Deque<Alerts.Alert> over = stored.values().stream()
                .filter(alert -> !troubles.containsKey(alert.key()))
                .filter(alert -> !planned.get().frozen(alert.key().subject()))
                .collect(toCollection(ArrayDeque::new));
        return new Look(due, waiting, over, stored.size());
    }

    private static <T> List<T> batchOf(Deque<T> all) {
        List<T> batch = new ArrayList<>();
        while (batch.size() < BATCH && !all.isEmpty()) {
            batch.add(all.remove());
        }
        return batch;
    }

    private boolean awaitsCause(Tx tx, Trouble trouble, WatchList watchList, Instant now) {
        if (trouble instanceof Trouble.OfTable table) {
            return causes.awaited(table.incident(), watchList, now);
        }
        Trouble.OfSubject ofSubject = (Trouble.OfSubject) trouble;
        return ofSubject.problem().hasRootCause()
                && planned.get().findsCauses()
                && watchList
                        .subject(ofSubject.subject())
                        .filter(subject -> causes.awaited(trouble.key(), Suspects.of(tx, subject), now))
                        .isPresent();
    }
}
