package dev.landed.operator;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.Refusal;
import dev.landed.base.text.Words;
import dev.landed.base.time.WallClock;
import dev.landed.config.Config;
import dev.landed.delivery.Subscriber;
import dev.landed.explain.Explanations;
import dev.landed.explain.IntervalPage;
import dev.landed.explain.Name;
import dev.landed.explain.StoreSnapshot;
import dev.landed.job.Job;
import dev.landed.job.JobIntervals;
import dev.landed.store.Store;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.Backfills;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Interval;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the leader for past intervals again. The request is stored, so it survives a restart. */
@Singleton
public final class BackfillRequests {
    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;

    /**
     * What a backfill comes to.
     *
     * @param first the oldest of its {@code intervals} in words, or null if it has none, as is {@code last}
     * @param to every job and subscriber that gets any of them
     */
    public record Plan(
            String subject,
            int intervals,
            @Nullable String first,
            @Nullable String last,
            List<String> to,
            boolean dryRun) {}

    public BackfillRequests(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    /**
     * Queues the intervals that start in a range.
     *
     * @param to jobs and subscribers, or none for all that follow the trigger
     * @param missing whether each gets only the intervals that it has neither done nor has on their way
     */
    public Plan request(
            String name, IntervalRange range, List<String> to, boolean missing, boolean dryRun, String actor) {
        Config current = config.get();
        Name parsed = Name.parse(name);
        Function<Tx, Plan> work = tx -> {
            StoreSnapshot snapshot = new StoreSnapshot(store, tx, current, clock.instant());
            Subject subject = Explanations.subject(snapshot, parsed);
            List<Interval> intervals = intervals(snapshot, subject, range);
            List<String> receivers = receivers(current, subject.trigger().name(), to);
            List<Backfills.Wanted> wanted = missing
                    ? missing(tx, current, subject.name(), intervals, receivers)
                    : intervals.stream()
                            .map(interval -> new Backfills.Wanted(subject.name(), interval, receivers))
                            .toList();
            List<String> days = wanted.stream()
                    .map(one -> one.interval().inWords(subject.trigger().time().zone()))
                    .toList();
            Plan plan = new Plan(
                    subject.name(),
                    days.size(),
                    days.isEmpty() ? null : days.get(0),
                    days.isEmpty() ? null : days.get(days.size() - 1),
                    wanted.stream()
                            .flatMap(one -> one.receivers().stream())
                            .distinct()
                            .sorted()
                            .toList(),
                    dryRun);
            if (!dryRun && !wanted.isEmpty()) {
                new Backfills(tx).add(wanted);
                String detail = Words.count(plan.intervals(), "interval") + " from " + plan.first()
                        + (plan.to().isEmpty() ? "" : " to " + String.join(", ", plan.to()));
                tx.timeline()
                        .add(List.of(new Timeline.Entry(subject.name(), snapshot.now(), "backfill", detail, actor)));
            }
            return plan;
        };
        return dryRun ? store.read(work) : store.write(work);
    }

    private static List<Interval> intervals(StoreSnapshot snapshot, Subject subject, IntervalRange range) {
        Cutoff cutoff = IntervalPage.cutoffOf(subject);
        Instant first = range.first(cutoff.zone());
        if (first.isAfter(snapshot.now())) {
            throw Refusal.invalid("from is " + range.from()
                    + ", which is in the future. Those intervals get their events as they end.");
        }
        Instant announced = IntervalPage.backfillThrough(snapshot, subject);
        List<Interval> intervals = new Intervals(snapshot.tx())
                .inRange(subject.name(), cutoff, first, range.last(cutoff.zone()), announced);
        if (intervals.isEmpty()) {
            throw Refusal.invalid("No past interval of " + subject.name()
                    + " starts in that range. The newest ended at " + WallClock.format(announced, cutoff.zone())
                    + ", and later ones get their events as the data reaches them.");
        }
        return intervals;
    }

    private static List<String> receivers(Config config, String trigger, List<String> to) {
        to.forEach(name -> Actions.requireReceiver(config, name, trigger));
        Stream<String> all = Stream.concat(
                config.subscribersOf(trigger).stream().map(Subscriber::name),
                config.jobsOf(trigger).stream().map(Job::name));
        return (to.isEmpty() ? all : to.stream()).distinct().sorted().toList();
    }

    /** Landed does not know what a subscriber did with an event, so to one an interval is missing if it never had any. */
    private static List<Backfills.Wanted> missing(
            Tx tx, Config config, String subject, List<Interval> intervals, List<String> receivers) {
        Instant after = intervals.get(0).start();
        Instant through = intervals.get(intervals.size() - 1).end();
        Map<Instant, Intervals.Entry> records = new Intervals(tx)
                .between(subject, after, through).stream()
                        .collect(toMap(entry -> entry.interval().end(), entry -> entry));
        Set<List<?>> have = new HashSet<>();
        new JobIntervals(tx)
                .between(subject, after, through).stream()
                        .filter(entry -> entry.state() != JobIntervals.State.FAILED
                                && entry.state() != JobIntervals.State.CANCELLED
                                && entry.state() != JobIntervals.State.SKIPPED)
                        .forEach(entry -> have.add(List.of(entry.job(), entry.end())));
        new Backfills(tx)
                .between(subject, after, through)
                .forEach(one -> one.receivers()
                        .forEach(name -> have.add(List.of(name, one.interval().end()))));
        Set<String> jobs = config.jobs().stream().map(Job::name).collect(toSet());
        return intervals.stream()
                .map(interval -> new Backfills.Wanted(
                        subject,
                        interval,
                        receivers.stream()
                                .filter(name -> !have.contains(List.of(name, interval.end()))
                                        && (jobs.contains(name) || !records.containsKey(interval.end())))
                                .toList()))
                .filter(one -> !one.receivers().isEmpty())
                .toList();
    }
}
