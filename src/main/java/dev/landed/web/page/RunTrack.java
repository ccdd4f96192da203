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
    private record Period(RunReport run, RunState state, Instant from, Instant to) {}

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
                        run, attempt.state(), attempt.startedAt(), requireNonNullElse(attempt.endedAt(), now)));
        return Stream.concat(
                earlier,
                Stream.ofNullable(run.startedAt())
                        .map(start -> new Period(run, run.state(), start, requireNonNullElse(run.endedAt(), now))));
    }

    /** A wait is drawn only from where the last attempt ended, since the lane has room for one thing at a time. */
    private static Optional<Period> waitingNow(List<RunReport> runs, List<Period> attempts, Instant now) {
        Instant free =
                attempts.stream().map(Period::to).max(Comparator.naturalOrder()).orElse(Instant.MIN);
        return runs.stream()
                .filter(run -> run.state() == RunState.WAITING && free.isBefore(now))
                .findFirst()
                .map(run -> new Period(run, run.state(), Collections.max(List.of(free, run.queuedAt())), now));
    }

    private static Track.Stretch stretch(Period period, Axis axis) {
        RunReport run = period.run();
        String word = Words.of(period.state());
        // An attempt that failed stays red in the past, also once it is no longer a problem.
        Severity severity = period.state().ended() ? period.state().severity() : run.severity();
        boolean succeeded = period.state() == RunState.SUCCEEDED;
        return new Track.Stretch(
                        axis.span(period.from(), period.to()),
                        succeeded ? (run.checksSkipped() ? Words.of(Severity.HELD) : word) : Words.of(severity),
                        succeeded && run.checksSkipped() ? "unchecked" : word,
                        word + ", " + (run.particulars().isEmpty() ? "" : run.particulars() + ", ") + run.event()
                                + ", from " + axis.stamp(period.from()) + ", for "
                                + Durations.format(Duration.between(period.from(), period.to())))
                .widened();
    }
}
