package dev.landed.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.landed.check.CheckRound;
import dev.landed.check.LateLooks;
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
import java.util.Collections;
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
    private final Map<String, LateLooks.Look> looks;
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
        looks = new HashMap<>(new LateLooks(tx)
                .of(subjects.stream()
                        .filter(subject -> subject.trigger().quality().lateRows() != null)
                        .map(Subject::name)
                        .toList()));
    }

    /** From when a backfill or a look for late rows wants the subject's present data, if one does. */
    Optional<Instant> pastFrom(Subject subject, Cursor cursor, Function<Input, TableState> readings) {
        if (backfilling.contains(subject.name())
                && !nextBackfills(subject, new Rule(subject, cursor, readings, now).reach())
                        .isEmpty()) {
            return Optional.of(now);
        }
        return LateLooks.nextLook(subject, looks.get(subject.name()), readings, now);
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

    /** How much has been noted so far. */
    record Mark(int made, int records, int backfilled) {}

    Mark mark() {
        return new Mark(made.size(), records.size(), backfilled.size());
    }

    void takeBackTo(Mark mark) {
        made.subList(mark.made(), made.size()).clear();
        records.subList(mark.records(), records.size()).clear();
        backfilled.subList(mark.backfilled(), backfilled.size()).clear();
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

    /** Compares a round's fingerprints with those of each interval's last event. Under a new definition they are only noted. */
    private Served restate(
            Subject subject,
            Cursor cursor,
            List<TableChange> tables,
            Decision.Checked checked,
            @Nullable CheckRound round,
            List<Interval> live) {
        Map<Instant, Intervals.Fingerprint> found = round == null ? null : round.fingerprints();
        if (round == null || found == null || found.isEmpty() || round.origin() == CheckRound.Origin.FORCED_FIRE) {
            return new Served(cursor, false);
        }
        LateLooks.Look look = LateLooks.Look.of(
                subject, input -> requireNonNull(round.tables().get(input.name())), now);
        LateLooks.Look last = looks.put(subject.name(), look);
        new LateLooks(tx).save(subject.name(), look);
        List<Intervals.Entry> changed = new ArrayList<>();
        for (Intervals.Entry entry : new Intervals(tx)
                .between(
                        subject.name(),
                        Collections.min(found.keySet()).minusMillis(1),
                        Collections.max(found.keySet()))) {
            Intervals.Fingerprint rows = found.get(entry.interval().end());
            if (entry.event() == null
                    || rows == null
                    || rows.equals(entry.rows())
                    || live.stream()
                            .anyMatch(one -> one.end().equals(entry.interval().end()))) {
                continue;
            }
            if (entry.rows() == null || last == null || !last.definition().equals(look.definition())) {
                records.add(new Intervals.Entry(
                        subject.name(), entry.interval(), entry.event(), entry.checksSkipped(), rows, null));
            } else {
                changed.add(entry);
            }
        }
        Cursor next = cursor;
        for (Intervals.Entry entry : changed.stream().limit(most).toList()) {
            next = next.at(next.sequence() + 1);
            // One run or delivery brings whoever has catch-up: latest up to date.
            boolean latestToo = live.isEmpty() && entry.equals(changed.get(changed.size() - 1));
            Set<String> ran = new JobIntervals(tx)
                            .between(
                                    subject.name(),
                                    entry.interval().end().minusMillis(1),
                                    entry.interval().end())
                            .stream()
                            .map(JobIntervals.Entry::job)
                            .collect(toSet());
            add(
                    subject,
                    new Decision.Fire(Reason.RESTATED, next, tables, List.of(entry.interval()), checked),
                    round,
                    requireNonNull(entry.rows()).count(),
                    name -> config.job(name)
                            .map(job -> job.catchUp() == CatchUp.LATEST ? latestToo : ran.contains(name))
                            .orElseGet(() ->
                                    latestToo || config.requireSubscriber(name).catchUp() == CatchUp.ALL));
        }
        return new Served(next, changed.size() > most);
    }

    private void add(
            Subject subject,
            Decision.Fire fire,
            @Nullable CheckRound round,
            @Nullable Long previousRows,
            Predicate<String> receivers) {
        Trigger trigger = subject.trigger();
        Interval interval = fire.interval();
        Intervals.Fingerprint rows = interval == null || trigger.quality().lateRows() == null
                ? null
                : round == null || round.fingerprints() == null
                        ? Intervals.Fingerprint.UNKNOWN
                        : requireNonNull(round.fingerprints()).get(interval.end());
        Event event = interval == null || rows == null || previousRows == null
                ? cloudEvents.landed(subject, fire, now)
                : cloudEvents.landed(
                        subject,
                        fire,
                        LandedInterval.of(interval, trigger.time().zone()).restated(previousRows, rows.count()),
                        now);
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
