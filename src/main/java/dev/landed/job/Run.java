package dev.landed.job;

import dev.landed.event.RunKey;
import dev.landed.trigger.LogFields;
import dev.landed.trigger.Reason;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job's work for one event.
 *
 * @param queuedAt since when it has waited, or the run that it superseded had
 * @param dueAt null unless it waits and is next in its subject's line. Then, from when it may start
 * @param notBefore the end of the delay before its retry
 * @param failuresInARow the attempts that have failed, its own and those of the runs that it superseded
 * @param note why it ended, if no attempt says so. Otherwise empty
 * @param attempts those that have begun, the latest last
 */
public record Run(
        long position,
        String job,
        EventRef event,
        Origin origin,
        RunState state,
        Instant queuedAt,
        @Nullable Instant dueAt,
        Instant notBefore,
        @Nullable Instant endedAt,
        int failuresInARow,
        String note,
        List<RunAttempt> attempts) {

    /** What last put the run in line. */
    public enum Origin {
        EVENT,
        RETRY,
        FORCED_RETRY
    }

    public static Run of(long position, String job, EventRef event, Instant now) {
        return new Run(position, job, event, Origin.EVENT, RunState.WAITING, now, null, now, null, 0, "", List.of());
    }

    /** The key by which an orchestrator knows an attempt. For one that has yet to begin, see {@link Job#key}. */
    public String key(int attempt) {
        String own = attempt <= attempts.size() ? attempts.get(attempt - 1).key() : "";
        return own.isEmpty() ? RunKey.ofAttempt(event.id(), job, attempt) : own;
    }

    /** The attempt that is active, or that was the last. The run must have had one. */
    public RunAttempt attempt() {
        return attempts.get(attempts.size() - 1);
    }

    /** The number of the attempt that it is on or ended with, or of the one that it waits for or waited for in vain. */
    public int attemptNumber() {
        return state == RunState.WAITING || !note.isEmpty() ? attempts.size() + 1 : Math.max(1, attempts.size());
    }

    /** What an operator has retried or rerun waits behind no ordinary run. */
    public boolean hasOwnQueue() {
        return event.rerun() || origin != Origin.EVENT;
    }

    boolean givesWayTo(EventRef other, Job its) {
        return state == RunState.WAITING && origin != Origin.FORCED_RETRY && its.replaces(other, event);
    }

    /** With this as its latest attempt, and in that attempt's state. */
    public Run with(RunAttempt attempt) {
        List<RunAttempt> all = Stream.concat(attempts.stream().limit(attempt.number() - 1), Stream.of(attempt))
                .toList();
        int failures = failuresInARow + (attempt.state() == RunState.FAILED ? 1 : 0);
        return new Run(
                position,
                job,
                event,
                origin,
                attempt.state(),
                queuedAt,
                null,
                notBefore,
                attempt.endedAt(),
                failures,
                "",
                all);
    }

    /** Back in line, without an attempt that never started. */
    public Run waiting(Instant earliest) {
        List<RunAttempt> spent =
                attempts.stream().filter(attempt -> attempt.state().ended()).toList();
        return new Run(
                position,
                job,
                event,
                origin,
                RunState.WAITING,
                queuedAt,
                null,
                earliest,
                null,
                failuresInARow,
                "",
                spent);
    }

    public Run retried(Origin by, Instant now) {
        return new Run(position, job, event, by, RunState.WAITING, now, null, now, null, 0, "", attempts);
    }

    /** Ended while it waited. */
    public Run ended(RunState outcome, String why, Instant now) {
        return new Run(
                position, job, event, origin, outcome, queuedAt, null, notBefore, now, failuresInARow, why, attempts);
    }

    /** With the place and the age of an older run that it supersedes, but not the delay before that one's retry. */
    public Run inheriting(Run older, int failures, Instant now) {
        Instant place = Stream.of(dueAt, older.dueAt)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .map(due -> due.isAfter(now) ? now : due)
                .orElse(null);
        Instant age = older.queuedAt.isBefore(queuedAt) ? older.queuedAt : queuedAt;
        return new Run(
                position,
                job,
                event,
                origin,
                state,
                age,
                place,
                notBefore,
                endedAt,
                failuresInARow + failures,
                note,
                attempts);
    }

    /** A run waits for no window if an operator asked for it or for its event. */
    public boolean ignoresWindow() {
        return hasOwnQueue() || event.reason() == Reason.MANUAL;
    }

    public LogFields logFields() {
        return LogFields.ofSubject(event.subject()).job(job).event(event.id());
    }
}
