package dev.landed.explain;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.Refusal;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.job.Job;
import dev.landed.job.JobIntervals;
import dev.landed.problem.Advice;
import dev.landed.store.Tx;
import dev.landed.trigger.Backfills;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Interval;
import dev.landed.trigger.IntervalRange;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A subject's intervals, oldest first, and what each job has done of them.
 *
 * @param jobs those that follow the subject now
 * @param earlier whether the record has intervals before these
 * @param backfillThrough the end of the newest interval that can be backfilled. Later ones have yet to get their event
 */
public record IntervalPage(
        Instant at,
        String subject,
        String timezone,
        List<String> jobs,
        List<Row> intervals,
        boolean earlier,
        Instant backfillThrough) {
    private static final int SHOWN = 100;
    private static final Instant END_OF_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);

    /**
     * One interval that has ended.
     *
     * @param day in words, in the trigger's zone
     * @param event the id of its newest event. Null if it has had none, or needs none since it is {@code unchanged}
     * @param late whether the trigger, or one of its {@code jobs}, missed a deadline for it
     * @param eventLate whether the trigger itself did
     * @param rows with {@code late-rows}, how many it had at that event
     * @param previousRows how many it had before it was last restated. Null too if that event was forced, and its rows were not counted
     * @param jobs by name, leaving out those that were never given it
     */
    @Schema(name = "IntervalRow")
    public record Row(
            Instant start,
            Instant end,
            String day,
            @Nullable String event,
            boolean unchanged,
            boolean checksSkipped,
            boolean late,
            boolean eventLate,
            boolean restated,
            @Nullable Long rows,
            @Nullable Long previousRows,
            Map<String, Work> jobs) {}

    /**
     * One job's part.
     *
     * @param problem whether an open problem is about it
     * @param event the id that its run has, if it has been given one
     */
    @Schema(name = "IntervalWork")
    public record Work(
            @Schema(enumeration = {"owed", "running", "done", "failed", "skipped", "dismissed"})
            JobIntervals.State state,

            boolean problem,
            boolean late,
            @Nullable String event) {}

    /** With no start to the range, the newest hundred up to its end. */
    public static IntervalPage of(StoreSnapshot snapshot, Subject subject, @Nullable String job, IntervalRange range) {
        Cutoff cutoff = cutoffOf(subject);
        Instant from =
                range.from() == null ? startOfNewest(snapshot, subject, range, SHOWN) : range.first(cutoff.zone());
        return startingFrom(
                snapshot, subject, job, Collections.max(List.of(from, recordBegins(snapshot, subject))), range);
    }

    /** About so many up to the end of the range, whether or not the record reaches back to them. */
    static IntervalPage newest(
            StoreSnapshot snapshot, Subject subject, @Nullable String job, IntervalRange range, int count) {
        return startingFrom(snapshot, subject, job, startOfNewest(snapshot, subject, range, count), range);
    }

    static IntervalPage startingFrom(
            StoreSnapshot snapshot, Subject subject, @Nullable String job, Instant from, IntervalRange range) {
        Cutoff cutoff = cutoffOf(subject);
        List<Interval> intervals = new Intervals(snapshot.tx())
                .inRange(subject.name(), cutoff, from, range.last(cutoff.zone()), snapshot.now());
        List<String> jobs = snapshot.config().jobsOf(subject.trigger().name()).stream()
                .map(Job::name)
                .filter(one -> job == null || one.equals(job))
                .toList();
        return new IntervalPage(
                snapshot.now(),
                subject.name(),
                cutoff.zone().getId(),
                jobs,
                intervals.isEmpty() ? List.of() : rows(snapshot, subject.name(), intervals, jobs, job, cutoff.zone()),
                recordBegins(snapshot, subject).isBefore(from),
                backfillThrough(snapshot, subject));
    }

    /** An interval that has ended and has had no event yet is about to get its own. */
    public static Instant backfillThrough(StoreSnapshot snapshot, Subject subject) {
        return announcedThrough(snapshot, subject.name())
                .orElseGet(() -> cutoffOf(subject).endedBy(snapshot.now()).start());
    }

    public static Cutoff cutoffOf(Subject subject) {
        Cutoff cutoff = subject.trigger().time().cutoff();
        if (cutoff == null) {
            throw Refusal.invalid("Trigger " + subject.trigger().name()
                    + " has no cutoff, and so no intervals. To run it on the present data: "
                    + Advice.fire(subject.name()));
        }
        return cutoff;
    }

    private static Optional<Instant> announcedThrough(StoreSnapshot snapshot, String subject) {
        return snapshot.rows().cursors.of(subject).map(Cursor::ticksThrough);
    }

    private static Instant recordBegins(StoreSnapshot snapshot, Subject subject) {
        return Stream.of(
                        new Intervals(snapshot.tx()).start(subject.name()),
                        new Backfills(snapshot.tx())
                                .next(subject.name(), END_OF_TIME, 1).stream()
                                        .map(one -> one.interval().start())
                                        .findFirst(),
                        announcedThrough(snapshot, subject.name()))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder())
                .orElse(snapshot.now());
    }

    private static Instant startOfNewest(StoreSnapshot snapshot, Subject subject, IntervalRange range, int count) {
        Cutoff cutoff = cutoffOf(subject);
        Instant through = Collections.min(List.of(range.last(cutoff.zone()), snapshot.now()));
        Instant byTheCutoff = Stream.iterate(cutoff.atOrBefore(through), tick -> cutoff.atOrBefore(tick.minusMillis(1)))
                .skip(count)
                .findFirst()
                .orElseThrow();
        // Before an edit of the cutoff, the intervals may have been far shorter.
        return new Intervals(snapshot.tx())
                .startOfNewest(subject.name(), through, count)
                .filter(byTheCutoff::isBefore)
                .orElse(byTheCutoff);
    }

    private static List<Row> rows(
            StoreSnapshot snapshot,
            String subject,
            List<Interval> intervals,
            List<String> jobs,
            @Nullable String only,
            ZoneId zone) {
        Tx tx = snapshot.tx();
        Instant announced = announcedThrough(snapshot, subject).orElse(null);
        IntervalProblems problems = new IntervalProblems(snapshot, subject);
        Instant after = intervals.get(0).start();
        Instant through = intervals.get(intervals.size() - 1).end();
        Map<Instant, Intervals.Entry> records = new Intervals(tx)
                .between(subject, after, through).stream()
                        .collect(toMap(entry -> entry.interval().end(), entry -> entry));
        Map<Instant, List<JobIntervals.Entry>> done = new JobIntervals(tx)
                .between(subject, after, through).stream().collect(groupingBy(JobIntervals.Entry::end));
        Map<Instant, List<Backfills.Wanted>> wanted = new Backfills(tx)
                .between(subject, after, through).stream()
                        .collect(groupingBy(one -> one.interval().end()));
        NavigableMap<Instant, List<MissedDeadline>> missed = new MissedDeadlines(tx)
                .between(subject, after, through).stream()
                        .collect(groupingBy(MissedDeadline::tick, TreeMap::new, toList()));
        List<Row> rows = new ArrayList<>();
        for (Interval interval : intervals) {
            Intervals.Entry entry = records.get(interval.end());
            Set<String> late = missed.subMap(interval.start(), false, interval.end(), true).values().stream()
                    .flatMap(List::stream)
                    .map(miss -> requireNonNullElse(miss.job(), ""))
                    .collect(toSet());
            Map<String, Work> work = new TreeMap<>();
            Map<String, String> events = new HashMap<>();
            Map<String, JobIntervals.State> states = new HashMap<>();
            boolean unchanged = entry != null && entry.event() == null;
            if (unchanged || (announced != null && interval.end().isAfter(announced))) {
                jobs.forEach(job -> states.put(job, unchanged ? JobIntervals.State.SKIPPED : JobIntervals.State.OWED));
            }
            for (JobIntervals.Entry one : done.getOrDefault(interval.end(), List.of())) {
                states.put(
                        one.job(), one.state() == JobIntervals.State.CANCELLED ? JobIntervals.State.OWED : one.state());
                Optional.ofNullable(one.event()).ifPresent(event -> events.put(one.job(), event));
            }
            wanted.getOrDefault(interval.end(), List.of()).stream()
                    .flatMap(one -> one.receivers().stream())
                    .filter(jobs::contains)
                    .forEach(job -> {
                        states.put(job, JobIntervals.State.OWED);
                        events.remove(job);
                    });
            states.forEach((job, state) -> work.put(
                    job,
                    new Work(
                            state,
                            problems.of(interval, job, state).findAny().isPresent(),
                            late.contains(job),
                            events.get(job))));

            work.keySet().removeIf(job -> only != null && !only.equals(job));

            rows.add(new Row(
                    interval.start(),
                    interval.end(),
                    interval.inWords(zone),
                    entry == null ? null : entry.event(),
                    unchanged,
                    entry != null && entry.checksSkipped(),
                    late.contains("") || work.values().stream().anyMatch(Work::late),
                    late.contains(""),
                    entry != null && entry.previousRows() != null,
                    entry == null ? null : entry.countNow(),
                    entry == null ? null : entry.countBefore(),
                    work));
        }
        return rows;
    }
}
