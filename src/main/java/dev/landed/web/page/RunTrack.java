package dev.landed.web.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.explain.EventPage;
import dev.landed.explain.Explanation;
import dev.landed.job.JobReport;
import dev.landed.job.RunReport;
import dev.landed.job.RunState;
import dev.landed.problem.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One job's attempts for a subject, each from its start to its end. */
final class RunTrack {
    /** In hundredths of the axis, so that an attempt of a few seconds can be seen among days. */
    private static final double NARROWEST = 0.6;

    private record Period(String event, RunState state, Severity severity, Instant from, Instant to) {}

    private RunTrack() {}

    static Stream<Track> drawAll(Explanation why, EventPage events, Axis axis) {
        return why.jobs().stream().map(job -> draw(job, events, axis));
    }

    private static Track draw(JobReport job, EventPage page, Axis axis) {
        List<RunReport> runs = Stream.concat(
                        job.runs().stream(), page.events().stream().flatMap(event -> event.runs().stream()))
                .filter(run -> run.job().equals(job.job()))
                .collect(toMap(RunReport::position, run -> run, (one, again) -> one, TreeMap::new))
                .values()
                .stream()
                .toList();
        List<Period> periods = runs.stream()
                .flatMap(run -> attempts(run, axis.to()))
                .sorted(Comparator.comparing(Period::from))
                .collect(toCollection(ArrayList::new));
        waitingNow(runs, periods, axis.to()).ifPresent(periods::add);
        List<Track.Stretch> stretches = periods.stream()
                .filter(period -> period.to().isAfter(axis.from()))
                .map(period -> stretch(period, axis))
                .toList();
        return new Track(
                "Job " + job.job(),
                stretches,
                List.of(),
                page.next() == null
                        ? List.of()
                        : List.of(axis.span(
                                axis.from(),
                                page.events().get(page.events().size() - 1).time())),
                "Job " + job.job()
                        + (stretches.isEmpty()
                                ? ": no attempts."
                                : ", oldest first: "
                                        + stretches.stream()
                                                .map(Track.Stretch::title)
                                                .collect(joining("; "))
                                        + "."));
    }

    private static Stream<Period> attempts(RunReport run, Instant now) {
        Stream<Period> earlier = run.earlierAttempts().stream()
                .map(attempt -> new Period(
                        run.event(),
                        attempt.state(),
                        attempt.state().severity(),
                        attempt.startedAt(),
                        requireNonNullElse(attempt.endedAt(), now)));
        return Stream.concat(
                earlier,
                Stream.ofNullable(run.startedAt())
                        .map(start -> new Period(
                                run.event(),
                                run.state(),
                                run.severity(),
                                start,
                                requireNonNullElse(run.endedAt(), now))));
    }

    /** A wait is drawn only from where the last attempt ended, since the lane has room for one thing at a time. */
    private static Optional<Period> waitingNow(List<RunReport> runs, List<Period> attempts, Instant now) {
        Instant free =
                attempts.stream().map(Period::to).max(Comparator.naturalOrder()).orElse(Instant.MIN);
        return runs.stream()
                .filter(run -> run.state() == RunState.WAITING && free.isBefore(now))
                .findFirst()
                .map(run -> new Period(
                        run.event(), run.state(), run.severity(), Collections.max(List.of(free, run.queuedAt())), now));
    }

    private static Track.Stretch stretch(Period period, Axis axis) {
        Span span = axis.span(period.from(), period.to());
        String word = Words.of(period.state());
        return new Track.Stretch(
                new Span(Math.min(span.x(), 100 - NARROWEST), Math.max(span.width(), NARROWEST)),
                period.state() == RunState.SUCCEEDED ? word : Words.of(period.severity()),
                word,
                word + ", " + period.event() + ", from " + Formats.stamp(period.from()) + " UTC, for "
                        + Durations.format(Duration.between(period.from(), period.to())));
    }
}
