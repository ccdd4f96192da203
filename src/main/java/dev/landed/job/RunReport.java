package dev.landed.job;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.problem.Severity;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job's work for one event.
 *
 * @param position its place in the store's order
 * @param event the event's id
 * @param day its interval in words, in the trigger's zone
 * @param repeat for a rerun, a backfill or a restated interval, which of them it is
 * @param checksSkipped whether its event was forced past the checks
 * @param severity how much attention it needs now. A failure that was mended or dismissed needs none
 * @param retryNeedsForce why a retry would be refused without {@code force}, or null if it would not
 * @param attempt the number of the attempt that it is on, waits for, or ended with. The fields up to {@code endedAt} are that attempt's
 * @param remoteState the orchestrator's own word for its state
 * @param message what it waits for, or what its orchestrator or worker last said
 * @param queuedAt since when it has waited, or the run that it superseded had
 */
public record RunReport(
        long position,
        String job,
        String subject,
        String event,
        @Nullable Interval interval,
        @Nullable String day,
        @Nullable Reason repeat,
        boolean checksSkipped,
        RunState state,
        Severity severity,
        @Nullable String retryNeedsForce,
        Instant queuedAt,
        int attempt,
        String key,
        @Nullable String worker,
        @Nullable String remoteState,
        @Nullable String url,
        @Nullable String message,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        List<EarlierAttempt> earlierAttempts) {

    /** An attempt that has ended, and was followed by another or by the wait for one. */
    public record EarlierAttempt(
            int attempt,
            String key,
            RunState state,
            @Nullable String url,
            @Nullable String message,
            Instant startedAt,
            @Nullable Instant endedAt) {}

    /** What sets it apart from the other runs of its subject, as in {@code 2026-05-06, backfill, checks skipped}. */
    public String particulars() {
        return Stream.of(day, repeat == null ? null : Words.of(repeat), checksSkipped ? "checks skipped" : null)
                .filter(Objects::nonNull)
                .collect(joining(", "));
    }

    /** When it came into its state. */
    public Instant since() {
        return Stream.of(endedAt, startedAt)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(queuedAt);
    }

    public static RunReport of(JobSnapshot snapshot, Run run) {
        return of(snapshot, List.of(run)).get(0);
    }

    public static List<RunReport> of(JobSnapshot snapshot, List<Run> runs) {
        Set<Long> unchecked = new Events(snapshot.tx())
                .at(runs.stream().map(run -> run.event().position()).distinct().toList()).stream()
                        .filter(stored ->
                                stored.event().json().at("/data/checks_skipped").asBoolean())
                        .map(StoredEvent::position)
                        .collect(toSet());
        return runs.stream()
                .map(run -> of(snapshot, run, unchecked.contains(run.event().position())))
                .toList();
    }

    /** For a caller that has the run's event at hand. */
    public static RunReport of(JobSnapshot snapshot, Run run, boolean checksSkipped) {
        int number = run.attemptNumber();
        Optional<RunAttempt> attempt = run.attempts().stream().skip(number - 1).findFirst();
        RunAttempt.Remarks remarks = attempt.map(RunAttempt::remarks).orElse(RunAttempt.Remarks.NONE);
        RunProgress progress = RunProgress.of(snapshot, run, remarks);
        return new RunReport(
                run.position(),
                run.job(),
                run.event().subject(),
                run.event().id(),
                run.event().interval(),
                snapshot.day(run.event().subject(), run.event().interval()),
                run.event().live() ? null : run.event().reason(),
                checksSkipped,
                run.state(),
                progress.severity(),
                run.state().severity() == Severity.OK
                        ? null
                        : ForceNeeded.toRetry(snapshot, run).orElse(null),
                run.queuedAt(),
                number,
                snapshot.config()
                        .job(run.job())
                        .filter(job -> attempt.isEmpty())
                        .map(job -> job.key(run.event().id(), number))
                        .orElseGet(() -> run.key(number)),
                attempt.filter(one -> one.isOf(JobKind.WORKER))
                        .map(RunAttempt::handle)
                        .orElse(null),
                orNull(remarks.state()),
                orNull(remarks.url()),
                orNull(progress.message()),
                attempt.map(RunAttempt::startedAt).orElse(null),
                run.endedAt(),
                run.attempts().stream()
                        .limit(number - 1)
                        .map(earlier -> earlier(run, earlier))
                        .toList());
    }

    private static EarlierAttempt earlier(Run run, RunAttempt attempt) {
        return new EarlierAttempt(
                attempt.number(),
                run.key(attempt.number()),
                attempt.state(),
                orNull(attempt.remarks().url()),
                orNull(attempt.remarks().message()),
                attempt.startedAt(),
                attempt.endedAt());
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
