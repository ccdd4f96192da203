package dev.landed.watch;

import static java.util.Objects.requireNonNull;

import dev.landed.check.CheckRound;
import dev.landed.check.Restatements;
import dev.landed.config.Config;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Subscriber;
import dev.landed.event.CatchUp;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.LandedInterval;
import dev.landed.event.StoredEvent;
import dev.landed.job.Job;
import dev.landed.job.JobIntervals;
import dev.landed.job.NewRuns;
import dev.landed.job.Runs;
import dev.landed.snowflake.TableState;
import dev.landed.store.Tx;
import dev.landed.trigger.Backfills;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Decision;
import dev.landed.trigger.Input;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Rule;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TableChange;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The landed events of one transaction, with all that is stored beside them: deliveries, runs and the record of intervals. */
final class NewEvents {
    /** A backfill takes a new snapshot for this many intervals, so that none has expired when its job reads it. */
    private static final int PER_SNAPSHOT = 10;

    private final Tx tx;
    private final Config config;
    private final Instant now;
    private final int most;
    private final CloudEvents cloudEvents;
    private final Set<String> backfilling;
    private final Restatements restatements;
    private final Map<String, List<Subscriber>> subscribers = new HashMap<>();
    private final Map<String, List<Job>> jobs = new HashMap<>();
    private final List<Made> made = new ArrayList<>();
    private final List<Intervals.Entry> records = new ArrayList<>();
    private final List<Backfills.Wanted> backfilled = new ArrayList<>();

    record Made(Subject subject, Outbox.NewEvent posted, List<Job> jobs) {}

    /**
     * How far one decision has come.
     *
     * @param more whether further intervals are to be restated from the same round
     */
    record Served(Cursor cursor, boolean more) {}

    /** @param most how many intervals of each kind one subject may take */
    NewEvents(Tx tx, Config config, List<Subject> subjects, int most, Instant now) {
        this.tx = tx;
        this.config = config;
        this.most = most;
        this.now = now;
        cloudEvents = new CloudEvents(config.account());
        backfilling =
                subjects.stream().anyMatch(subject -> subject.trigger().time().cutoff() != null)
                        ? new Backfills(tx).subjects()
                        : Set.of();
        restatements = new Restatements(tx, subjects);
    }

    /** From when a backfill or a look for late rows wants the subject's present data, if one does. */
    Optional<Instant> pastFrom(Subject subject, Cursor cursor, Function<Input, TableState> readings) {
        if (backfilling.contains(subject.name())
                && !nextBackfills(subject, new Rule(subject, cursor, readings, now).reach())
                        .isEmpty()) {
            return Optional.of(now);
        }
        return restatements.nextLook(subject, readings, now);
    }

    void skip(Subject subject, List<Interval> unchanged) {
        unchanged.forEach(
                interval -> records.add(new Intervals.Entry(subject.name(), interval, null, false, null, null)));
    }

    Served fire(Subject subject, Decision.Fire fire, @Nullable CheckRound round) {
        for (Decision.Fire one : fire.each()) {
            // After an edit, only the record knows where an interval that is fired again began.
            Interval known = one.reason() != Reason.MANUAL || one.interval() == null
                    ? null
                    : new Intervals(tx)
                            .endingAt(
                                    subject.name(),
                                    requireNonNull(one.interval()).end())
                            .map(Intervals.Entry::interval)
                            .orElse(null);
            add(
                    subject,
                    known == null
                            ? one
                            : new Decision.Fire(one.reason(), one.next(), one.tables(), List.of(known), one.checked()),
                    round,
                    null,
                    name -> true);
        }
        return restate(subject, fire.next(), fire.tables(), fire.checked(), round, fire.intervals());
    }

    /** Restating goes first. Otherwise a backfill to one job would hide a change from the others. */
    Served serveThePast(Subject subject, Cursor cursor, Decision.Cleared cleared, @Nullable CheckRound round) {
        Served served = restate(subject, cursor, cleared.tables(), cleared.checked(), round, List.of());
        if (served.more()
                || !backfilling.contains(subject.name())
                || (round != null && round.origin() != CheckRound.Origin.PAST)) {
            return served;
        }
        Cursor next = served.cursor();
        List<Backfills.Wanted> wanted = nextBackfills(subject, cleared.reach());
        for (Backfills.Wanted one : wanted) {
            next = next.at(next.sequence() + 1);
            add(
                    subject,
                    new Decision.Fire(
                            Reason.BACKFILL, next, cleared.tables(), List.of(one.interval()), cleared.checked()),
                    round,
                    null,
                    one.receivers()::contains);
        }
        backfilled.addAll(wanted);
        return new Served(next, false);
    }

    /** Forgets all that has been noted for a subject. */
    void takeBack(String subject) {
        made.removeIf(one -> one.subject().name().equals(subject));
        records.removeIf(one -> one.subject().equals(subject));
        backfilled.removeIf(one -> one.subject().equals(subject));
        restatements.takeBack(subject);
    }

    List<Made> made() {
        return made;
    }

    void save() {
        Outbox outbox = new Outbox(tx);
        List<StoredEvent> stored = new ArrayList<>(outbox.post(
                made.stream()
                        .map(Made::posted)
                        .filter(one -> one.reason() != Reason.BACKFILL)
                        .toList(),
                now));
        for (Made one : made) {
            if (one.posted().reason() == Reason.BACKFILL) {
                stored.add(outbox.postByHand(one.posted(), now));
                outbox.narrow(stored.get(stored.size() - 1));
            }
        }
        IdentityHashMap<Event, StoredEvent> byEvent = new IdentityHashMap<>();
        stored.forEach(one -> byEvent.put(one.event(), one));
        new Intervals(tx).save(records);
        restatements.save();
        new Backfills(tx).remove(backfilled);
        new NewRuns(tx, config, now)
                .of(made.stream()
                        .filter(one -> !one.jobs().isEmpty())
                        .map(one -> new NewRuns.Given(
                                requireNonNull(byEvent.get(one.posted().event())),
                                one.posted().reason(),
                                one.posted().interval(),
                                one.jobs()))
                        .toList());
    }

    private List<Backfills.Wanted> nextBackfills(Subject subject, Instant reach) {
        boolean paced = subject.trigger().quality().snapshot();
        List<Backfills.Wanted> next = reach.equals(Instant.MIN)
                        || subject.trigger().time().cutoff() == null
                        || backfilled.stream().anyMatch(one -> one.subject().equals(subject.name()))
                ? List.of()
                : new Backfills(tx).next(subject.name(), reach, paced ? Math.min(PER_SNAPSHOT, most) : most);
        boolean busy = paced
                && next.stream()
                        .flatMap(one -> one.receivers().stream())
                        .distinct()
                        .anyMatch(name ->
                                config.job(name).isPresent() && new Runs(tx).backfillWaits(name, subject.name()));
        return busy ? List.of() : next;
    }

    private Served restate(
            Subject subject,
            Cursor cursor,
            List<TableChange> tables,
            Decision.Checked checked,
            @Nullable CheckRound round,
            List<Interval> live) {
        Restatements.Found found = restatements.compare(subject, round, live, most);
        records.addAll(found.baseline());
        Cursor next = cursor;
        for (Intervals.Entry entry : found.changed()) {
            next = next.at(next.sequence() + 1);
            boolean last = !found.more()
                    && next.sequence() == cursor.sequence() + found.changed().size();
            add(
                    subject,
                    new Decision.Fire(Reason.RESTATED, next, tables, List.of(entry.interval()), checked),
                    round,
                    entry,
                    getsRestated(entry, last && live.isEmpty()));
        }
        return new Served(next, found.more());
    }

    /** A job redoes only what it was given before. Whoever has {@code catch-up: latest} needs just one event from a look. */
    private Predicate<String> getsRestated(Intervals.Entry entry, boolean latestToo) {
        return name -> config.job(name)
                .map(job -> job.catchUp() == CatchUp.LATEST
                        ? latestToo
                        : new JobIntervals(tx)
                                .state(name, entry.subject(), entry.interval().end())
                                .isPresent())
                .orElseGet(() -> latestToo || config.requireSubscriber(name).catchUp() == CatchUp.ALL);
    }

    /** @param restated the interval's record, if this event restates it */
    private void add(
            Subject subject,
            Decision.Fire fire,
            @Nullable CheckRound round,
            Intervals.@Nullable Entry restated,
            Predicate<String> receivers) {
        Trigger trigger = subject.trigger();
        Interval interval = fire.interval();
        Intervals.Fingerprint rows = interval == null ? null : Restatements.rowsOf(subject, interval, round);
        Event event = restated == null
                ? cloudEvents.landed(subject, fire, now)
                : cloudEvents.landed(
                        subject,
                        fire,
                        LandedInterval.of(restated.interval(), trigger.time().zone())
                                .restated(
                                        restated.countNow(),
                                        requireNonNull(rows).count()),
                        now);
        Long previousRows =
                restated == null ? null : requireNonNull(restated.rows()).count();
        List<Subscriber> to = subscribers.computeIfAbsent(trigger.name(), config::subscribersOf);
        List<Job> runBy = jobs.computeIfAbsent(trigger.name(), config::jobsOf);
        if (fire.reason().ofThePast()) {
            to = to.stream()
                    .filter(subscriber -> receivers.test(subscriber.name()))
                    .toList();
            runBy = runBy.stream().filter(job -> receivers.test(job.name())).toList();
        }
        made.add(new Made(subject, new Outbox.NewEvent(event, to, fire.reason(), interval), runBy));
        if (interval != null) {
            records.add(new Intervals.Entry(
                    subject.name(), interval, event.id(), fire.checked().skipped(), rows, previousRows));
        }
    }
}
