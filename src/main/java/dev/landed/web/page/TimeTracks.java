package dev.landed.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Phrases;
import dev.landed.base.time.Durations;
import dev.landed.deadline.Deadline;
import dev.landed.deadline.MissedDeadline;
import dev.landed.deadline.TimeReport;
import dev.landed.explain.EventPage;
import dev.landed.explain.Explanation;
import dev.landed.problem.Severity;
import dev.landed.trigger.Cron;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.WeeklyHours;
import dev.landed.trigger.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trigger's window, ticks and deadlines, as its present rules place them. */
final class TimeTracks {
    /** More would run together, so they are drawn as one band. */
    private static final int MOST_MARKS = 48;

    private static final String TICK = "tick";
    private static final String DEADLINE = "deadline";
    static final List<String> STYLES = List.of(TICK, DEADLINE);

    private TimeTracks() {}

    static Optional<Track> window(Explanation why, EventPage events, Axis axis) {
        TimeReport time = why.time();
        if (time == null || time.window().isEmpty()) {
            return Optional.empty();
        }
        Window window =
                new Window(time.window().stream().map(WeeklyHours::parse).toList(), ZoneId.of(time.timezone()));
        List<Track.Stretch> open = window.between(axis.from(), axis.to()).stream()
                .map(opening -> new Track.Stretch(
                        axis.span(opening.opens(), opening.closes()),
                        Severity.OK,
                        "open",
                        "open from " + axis.stamp(axis.clamp(opening.opens())) + " to "
                                + axis.stamp(axis.clamp(opening.closes()))))
                .toList();
        String words = "The window is " + window + ". It was "
                + (open.isEmpty()
                        ? "closed throughout"
                        : open.stream().map(Track.Stretch::title).collect(joining("; ")))
                + ".";
        return Optional.of(new Track("Window", open, List.of(), List.of(), words));
    }

    /** The ticks and the deadlines as marks, over the times for which the subject was late. */
    static Optional<Track> cutoff(Explanation why, EventPage events, Axis axis) {
        TimeReport time = why.time();
        if (time == null || time.cutoff() == null) {
            return Optional.empty();
        }
        Cutoff cutoff = new Cutoff(Cron.parse(time.cutoff()), ZoneId.of(time.timezone()));
        Instant since = requireNonNull(time.cutoffSince());
        List<Track.Mark> marks = marks(cutoff, since, tick -> tick, TICK, "Cutoff", axis);
        for (TimeReport.NextDeadline one : time.deadlines()) {
            Deadline deadline = Deadline.parse(one.deadline());
            marks.addAll(marks(
                    cutoff,
                    since,
                    tick -> deadline.dueFor(tick, cutoff),
                    DEADLINE,
                    "Deadline" + ofJob(one.job()),
                    axis));
        }
        List<Track.Stretch> late = late(time.missed(), axis);
        String words = Stream.concat(
                        marks.stream().map(Track.Mark::title), late.stream().map(Track.Stretch::title))
                .map(Phrases::sentence)
                .collect(joining(" "));
        return Optional.of(new Track(
                "Cutoffs",
                late,
                marks,
                List.of(),
                words.isEmpty() ? "No cutoff or deadline fell in this time." : words));
    }

    /** A mark for each tick after {@code since} whose time is on the axis. */
    private static List<Track.Mark> marks(
            Cutoff cutoff, Instant since, UnaryOperator<Instant> timeOf, String style, String name, Axis axis) {
        List<Instant> newestFirst = Stream.iterate(
                        cutoff.atOrBefore(axis.to()), since::isBefore, tick -> cutoff.atOrBefore(tick.minusNanos(1)))
                .map(timeOf)
                .dropWhile(axis.to()::isBefore)
                .takeWhile(axis.from()::isBefore)
                .limit(MOST_MARKS + 1)
                .toList();
        List<Track.Mark> marks = new ArrayList<>();
        if (newestFirst.size() > MOST_MARKS) {
            marks.add(new Track.Mark(
                    axis.span(since, newestFirst.get(0)), style, name + " more than " + MOST_MARKS + " times"));
        } else {
            newestFirst.forEach(
                    at -> marks.add(0, new Track.Mark(axis.span(at, at), style, name + " at " + axis.stamp(at))));
        }
        return marks;
    }

    /** Misses that overlap are one stretch. */
    private static List<Track.Stretch> late(List<MissedDeadline> missed, Axis axis) {
        NavigableMap<Instant, Instant> ends = new TreeMap<>();
        missed.stream().sorted(Comparator.comparing(MissedDeadline::dueAt)).forEachOrdered(one -> {
            boolean joins = !ends.isEmpty() && !ends.lastEntry().getValue().isBefore(one.dueAt());
            ends.merge(
                    joins ? ends.lastKey() : one.dueAt(),
                    requireNonNullElse(one.endedAt(), axis.to()),
                    BinaryOperator.maxBy(Comparator.naturalOrder()));
        });
        return ends.entrySet().stream()
                .filter(stretch -> stretch.getValue().isAfter(axis.from()))
                .map(stretch -> new Track.Stretch(
                        axis.span(stretch.getKey(), stretch.getValue()),
                        Severity.PROBLEM,
                        "late",
                        "Late from " + axis.stamp(stretch.getKey()) + ", for "
                                + Durations.format(Duration.between(stretch.getKey(), stretch.getValue()))))
                .toList();
    }

    private static String ofJob(@Nullable String job) {
        return job == null ? "" : " of job " + job;
    }
}
