package dev.landed.job;

import dev.landed.base.time.Durations;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Chooses every change of a run's state, within one transaction. Its callers only say what has happened: a worker has
 * claimed or reported, an orchestrator has answered, a time has passed, or an operator has asked.
 *
 * <pre>
 * (none)   -> waiting     its event is stored, or its last prerequisite succeeds ({@link RunQueue})
 * waiting  -> superseded  a newer run takes its place, with catch-up: latest ({@link RunQueue})
 * waiting  -> failed      the same, but as many attempts have failed in a row as the job allows
 * waiting  -> starting    a request is about to go out, or a worker claims it
 * waiting  -> cancelled   an operator cancels it
 * starting -> waiting     it certainly did not start, which spends no attempt
 * starting -> running     its orchestrator shows it, or its worker reports
 * active   -> waiting     the attempt failed, and the job allows another
 * active   -> succeeded, failed or cancelled    it is seen to end
 * active   -> lost        it can no longer be seen
 * lost     -> succeeded   its worker reports that after all
 * ended    -> waiting     an operator retries it
 * ended    -> starting    a report reopens an external run that has not succeeded
 * failed   -> running     someone starts it again in its orchestrator ({@link FailedRuns})
 * </pre>
 *
 * A cancel or a timeout does not end an active run, which is one that is starting or running. It asks for the run to
 * stop, and the run keeps its slot until it is seen to end or is lost.
 */
public final class RunLifecycle {
    /** A start whose answer was lost may still be on its way, so only a lookup this much later proves that there was none. */
    private static final Duration LONGEST_START = Duration.ofMinutes(2);

    private final Tx tx;
    private final JobConfig config;
    private final Instant now;
    private final RunQueue queue;

    public RunLifecycle(Tx tx, JobConfig config, Instant now) {
        this.tx = tx;
        this.config = config;
        this.now = now;
        queue = new RunQueue(tx, config, now);
    }

    Run aboutToStart(Run run, Orchestrator orchestrator) {
        return begin(run, orchestrator, "", null);
    }

    /** A start, or the lookup before one, has been answered. */
    void startAnswered(Run run, LauncherAnswer.Start answer) {
        LaunchFailure failure = answer.failure();
        RunAttempt.Stop stop = answer.run().attempt().stop();
        LaunchFailure.Kind kind = failure == null ? null : failure.kind();
        if (answer.remote() != null) {
            seen(run, answer.remote());
        } else if (failure != null && kind == LaunchFailure.Kind.REJECTED) {
            end(run, RunState.FAILED, RunAttempt.Remarks.NONE.withMessage(failure.getMessage()), false);
        } else if (answer.first() && kind == LaunchFailure.Kind.NOT_STARTED) {
            notStarted(run);
        } else if (stop != null) {
            if (failure == null && !now.isBefore(stop.at().plus(LONGEST_START))) {
                notStarted(run);
            }
        } else if (failure == null && config.job(run.job()).isEmpty() && !config.receiverFrozen(run.job())) {
            lose(run, "Its job was removed while it was unclear whether it had started.");
        }
    }

    /** The orchestrator has shown the run or, with null, that it no longer has it. */
    void seen(Run run, @Nullable RemoteRun remote) {
        if (remote == null) {
            lose(run, "It has vanished from its orchestrator. Someone may have deleted it.");
            return;
        }
        Run running = running(run, remote.handle(), remote.remarks(), null);
        if (remote.runState() != RunState.RUNNING) {
            end(running, remote.cutShort(run.attempt()) ? RunState.FAILED : remote.runState(), remote.remarks(), true);
        }
    }

    public Run claimed(Run run, String worker) {
        return begin(run, JobKind.WORKER, worker, now.plus(AttemptTimers.LEASE));
    }

    /** A worker has reported on an attempt of its own. Says whether it may go on, or has ended the attempt in good order. */
    boolean workerReported(Run run, RunAttempt attempt, RunState state, RunAttempt.Remarks remarks, boolean retry) {
        if (state == RunState.SUCCEEDED && run.state() == RunState.LOST && attempt.equals(run.attempt())) {
            end(run, state, remarks, false);
            return true;
        }
        if (attempt.state().ended()) {
            return state == attempt.state() || (state == RunState.FAILED && attempt.state() == RunState.CANCELLED);
        }
        RunAttempt.Stop stop = attempt.stop();
        if (state != RunState.RUNNING) {
            // A worker that was told to stop has not judged the job, so only the stop decides about a retry.
            end(run, state, remarks, retry || stop != null);
            return true;
        }
        if (stop == null) {
            running(run, attempt.handle(), remarks, now.plus(AttemptTimers.LEASE));
        } else if (run.state() == RunState.STARTING) {
            notStarted(run);
        } else {
            // The worker now stops its job and renews nothing, and the slot must stay taken until it has.
            running(run, attempt.handle(), attempt.remarks(), stop.at().plus(AttemptTimers.WAIT_FOR_STOP));
        }
        return stop == null;
    }

    /** Whatever starts an external job has reported on it. */
    void externalReported(Run run, RunState state, RunAttempt.Remarks remarks) {
        if (run.state() == RunState.SUCCEEDED || (run.state().ended() && run.state() == state)) {
            return;
        }
        Run running = running(run.state().active() ? run : begin(run, JobKind.EXTERNAL, "", null), "", remarks, null);
        queue.supersedeOlder(running);
        if (state != RunState.RUNNING) {
            end(running, state, remarks, false);
        }
    }

    void expired(Run run, AttemptTimers.Expiry expiry) {
        RunAttempt attempt = run.attempt();
        switch (expiry) {
            case CLAIM_UNCONFIRMED -> notStarted(run);
            case TIMED_OUT -> queue.save(run.with(attempt.stopping(new RunAttempt.Stop(now, null))));
            case STOP_NOT_SEEN ->
                lose(
                        run,
                        "It was not seen to end within " + Durations.format(AttemptTimers.WAIT_FOR_STOP)
                                + " of being told to stop.");
            case WORKER_SILENT -> {
                boolean retried = config.job(run.job())
                        .filter(job -> job.onLost() == Job.OnLost.RETRY)
                        .isPresent();
                end(
                        run,
                        retried ? RunState.FAILED : RunState.LOST,
                        attempt.remarks().withMessage("Its worker, " + attempt.handle() + ", fell silent."),
                        retried);
            }
            case NO_REPORT ->
                lose(
                        run,
                        "No outcome was reported within its timeout of "
                                + Durations.format(AttemptTimers.externalTimeout(config, run)) + ".");
            case ADDRESS_GONE ->
                lose(run, "Its job was removed or edited, and no job has its address now: " + attempt.address());
        }
    }

    public Run cancel(Run run, String actor) {
        RunAttempt.Stop stop = new RunAttempt.Stop(now, actor);
        if (run.state() == RunState.WAITING) {
            return queue.save(run.ended(RunState.CANCELLED, reason(run, stop), now));
        }
        // A cancel replaces a timeout, so that no retry follows. The wait for the end does not begin again.
        RunAttempt.Stop earlier = run.attempt().stop();
        return queue.save(
                run.with(run.attempt().stopping(earlier == null ? stop : new RunAttempt.Stop(earlier.at(), actor))));
    }

    /** One further attempt. Unless it is forced, it gives way to a newer run as any waiting run does. */
    public Run retry(Run run, boolean forced) {
        return queue.save(run.retried(forced ? Run.Origin.FORCED_RETRY : Run.Origin.RETRY, now));
    }

    /** Gives an attempt that is about to start the key which it then keeps, whatever is edited. */
    Run keyed(Run run, String key) {
        return key.equals(run.key(run.attempt().number()))
                ? run
                : queue.save(run.with(run.attempt().withKey(key)));
    }

    /** The orchestrator shows that a failed attempt has been started again. That is a further attempt, under the same key. */
    void startedAgain(Run run, RunAttempt failed, RemoteRun remote) {
        RunAttempt again = RunAttempt.begin(run.attempts().size() + 1, failed.address(), failed.handle(), null, now);
        seen(run.with(again.withKey(run.key(failed.number()))), remote);
    }

    private Run begin(Run run, JobKind kind, String handle, @Nullable Instant leaseUntil) {
        return queue.save(
                run.with(RunAttempt.begin(run.attempts().size() + 1, kind.address(), handle, leaseUntil, now)));
    }

    private void notStarted(Run run) {
        RunAttempt.Stop stop = run.attempt().stop();
        if (stop == null) {
            queue.backInLine(run.waiting(now));
        } else {
            queue.save(run.waiting(now).ended(RunState.CANCELLED, reason(run, stop), now));
        }
    }

    private Run running(Run run, String handle, RunAttempt.Remarks remarks, @Nullable Instant leaseUntil) {
        Run updated = run.with(run.attempt().running(handle, remarks, leaseUntil, now));
        return updated.equals(run) ? run : queue.save(updated);
    }

    private void lose(Run run, String why) {
        end(run, RunState.LOST, run.attempt().remarks().withMessage(why), false);
    }

    /** Ends the active attempt. One that was asked to stop and did not succeed has timed out or was cancelled. */
    private void end(Run run, RunState outcome, RunAttempt.Remarks remarks, boolean mayRetry) {
        RunAttempt.Stop stop = run.attempt().stop();
        boolean stopped = stop != null && (outcome == RunState.FAILED || outcome == RunState.CANCELLED);
        Run ended = run.with(
                stop != null && stopped
                        ? run.attempt()
                                .ended(
                                        stop.actor() == null ? RunState.FAILED : RunState.CANCELLED,
                                        remarks.withMessage(reason(run, stop)),
                                        now)
                        : run.attempt().ended(outcome, remarks, now));
        new JobOutcomes(tx).attemptEnded(ended, now);
        Job job = config.job(run.job()).orElse(null);
        int spent = ended.attempts().size();
        if (job != null
                && ended.state() == RunState.FAILED
                && mayRetry
                && run.origin() == Run.Origin.EVENT
                && spent < job.attempts()) {
            queue.backInLine(ended.waiting(now.plus(job.delayAfter(spent))));
            return;
        }
        queue.save(ended);
        if (ended.state() == RunState.SUCCEEDED) {
            queue.supersedeOlder(ended);
            new Prerequisites(tx, config, queue).succeeded(ended);
        }
    }

    private static String reason(Run run, RunAttempt.Stop stop) {
        return stop.actor() != null
                ? "It was cancelled by " + stop.actor() + "."
                : "It was stopped at its timeout, after "
                        + Durations.format(Duration.between(run.attempt().startedAt(), stop.at())) + ".";
    }
}
