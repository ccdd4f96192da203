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
 */
public record IntervalPage(
        Instant at, String subject, String timezone, List<String> jobs, List<Row> intervals, boolean earlier) {
    private static final int SHOWN = 100;
    private static final Instant END_OF_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);

    /**
     * One interval that has ended.
     *
     * @param day in words, in the trigger's zone
     * @param event the id of its newest event. Null if it has had none, or needs none since it is {@code unchanged}
     * @param late whether the trigger, or one of its {@code jobs}, missed a deadline for it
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
            boolean restated,
            @Nullable Long rows,
            @Nullable Long previousRows,
            Map<String, Work> jobs) {}

    /** One job's part. {@code event} is the id that its run has, if it has been given one. */
    @Schema(name = "IntervalWork")
    public record Work(
            @Schema(enumeration = {"owed", "running", "done", "failed", "skipped", "dismissed"})
            JobIntervals.State state,

            boolean late,
            @Nullable String event) {}

    /** With no start to the range, the newest hundred up to its end. */
    public static IntervalPage of(StoreSnapshot snapshot, Subject subject, @Nullable String job, IntervalRange range) {
        Tx tx = snapshot.tx();
        String name = subject.name();
        Cutoff cutoff = cutoffOf(subject);
        Instant through =
                snapshot.rows().cursors.of(name).map(Cursor::ticksThrough).orElse(null);
        Instant begins = Stream.of(
                        new Intervals(tx).start(name),
                        new Backfills(tx)
                                .next(name, END_OF_TIME, 1).stream()
                                        .map(one -> one.interval().start())
                                        .findFirst(),
                        Optional.ofNullable(through))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder())
                .orElse(snapshot.now());
        Instant from = range.from() == null
                ? newest(cutoff, Collections.min(List.of(range.last(cutoff.zone()), snapshot.now())))
                : range.first(cutoff.zone());
        List<Interval> intervals = new Intervals(tx)
                .inRange(
                        name,
                        cutoff,
                        Collections.max(List.of(from, begins)),
                        range.last(cutoff.zone()),
                        snapshot.now());
        List<String> jobs = snapshot.config().jobsOf(subject.trigger().name()).stream()
                .map(Job::name)
                .filter(one -> job == null || one.equals(job))
                .toList();
        return new IntervalPage(
                snapshot.now(),
                name,
                cutoff.zone().getId(),
                jobs,
                intervals.isEmpty() ? List.of() : rows(tx, name, intervals, jobs, job, through, cutoff.zone()),
                begins.isBefore(from));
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

    private static Instant newest(Cutoff cutoff, Instant through) {
        return Stream.iterate(cutoff.atOrBefore(through), tick -> cutoff.atOrBefore(tick.minusMillis(1)))
                .skip(SHOWN)
                .findFirst()
                .orElseThrow();
    }

    private static List<Row> rows(
            Tx tx,
            String subject,
            List<Interval> intervals,
            List<String> jobs,
            @Nullable String only,
            @Nullable Instant announced,
            ZoneId zone) {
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
            boolean unchanged = entry != null && entry.event() == null;
            if (unchanged || (announced != null && interval.end().isAfter(announced))) {
                jobs.forEach(job -> work.put(
                        job,
                        new Work(
                                unchanged ? JobIntervals.State.SKIPPED : JobIntervals.State.OWED,
                                late.contains(job),
                                null)));
            }
            done.getOrDefault(interval.end(), List.of())
                    .forEach(one -> work.put(
                            one.job(),
                            new Work(
                                    one.state() == JobIntervals.State.CANCELLED ? JobIntervals.State.OWED : one.state(),
                                    late.contains(one.job()),
                                    one.event())));
            wanted.getOrDefault(interval.end(), List.of()).stream()
                    .flatMap(one -> one.receivers().stream())
                    .filter(jobs::contains)
                    .forEach(job -> work.put(job, new Work(JobIntervals.State.OWED, late.contains(job), null)));
            work.keySet().removeIf(job -> only != null && !only.equals(job));
            rows.add(new Row(
                    interval.start(),
                    interval.end(),
                    interval.inWords(zone),
                    entry == null ? null : entry.event(),
                    unchanged,
                    entry != null && entry.checksSkipped(),
                    late.contains("") || work.values().stream().anyMatch(Work::late),
                    entry != null && entry.previousRows() != null,
                    entry == null ? null : entry.countNow(),
                    entry == null ? null : entry.countBefore(),
                    work));
        }
        return rows;
    }
}
