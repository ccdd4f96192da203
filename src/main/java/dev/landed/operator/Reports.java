package dev.landed.operator;

import static java.util.Objects.requireNonNullElse;

import dev.landed.config.Config;
import dev.landed.job.JobKind;
import dev.landed.job.Orchestrator;
import dev.landed.job.Run;
import dev.landed.job.RunAttempt;
import dev.landed.job.RunState;
import dev.landed.run.AttemptTimers;
import dev.landed.run.RunLifecycle;
import dev.landed.store.Store;
import dev.landed.text.Words;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes in what workers and external jobs say of their runs. Every report is safe to repeat. */
public final class Reports {
    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;

    /**
     * One report. Its texts are empty where they were left out.
     *
     * @param state running, succeeded or failed
     * @param key the attempt's, from a worker
     * @param worker the name under which it claimed
     */
    public record Report(
            String job,
            String event,
            RunState state,
            String key,
            String worker,
            boolean retry,
            String message,
            String url) {}

    public Reports(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    /** Returns the run as it now is. A {@link Refusal.Kind#CONFLICT} tells a worker to stop. */
    public RunReport take(Report report) {
        Config current = config.get();
        record Taken(RunReport run, boolean mustStop) {}
        Taken taken = store.write(tx -> {
            Instant now = clock.instant();
            RunLifecycle lifecycle = new RunLifecycle(tx, current, now);
            Run run = RunActions.stored(tx, current, report.job(), report.event());
            boolean mustStop = false;
            if (isExternal(run, current)) {
                external(lifecycle, run, report);
            } else {
                mustStop = !fromWorker(lifecycle, run, report, now);
            }
            return new Taken(
                    RunReport.of(
                            new StoreSnapshot(store, tx, current, now),
                            tx.runs().at(run.position()).orElseThrow()),
                    mustStop);
        });
        if (taken.mustStop()) {
            throw new Refusal(
                    Refusal.Kind.CONFLICT,
                    "Attempt " + report.key() + " is no longer this worker's to run, so it must stop. The run is "
                            + Words.of(taken.run().state()) + ". "
                            + requireNonNullElse(taken.run().message(), ""));
        }
        return taken.run();
    }

    /** An active attempt stays of the kind that it began as, whatever edits follow. */
    private static boolean isExternal(Run run, Config config) {
        return run.state().active()
                ? run.attempt().isOf(JobKind.EXTERNAL)
                : config.job(run.job())
                        .filter(job -> job.kind() instanceof JobKind.External)
                        .isPresent();
    }

    private static void external(RunLifecycle lifecycle, Run run, Report report) {
        if (run.state() == RunState.SUCCEEDED || (run.state().ended() && run.state() == report.state())) {
            return;
        }
        Run active = run.state().active() ? run : lifecycle.begin(run, JobKind.EXTERNAL, "", null);
        Run running = lifecycle.running(active, "", remarks(active, report), null);
        lifecycle.supersedeOlder(running);
        if (report.state() != RunState.RUNNING) {
            lifecycle.end(running, report.state(), remarks(active, report), false);
        }
    }

    /** Says whether the worker may go on, or has ended the attempt in good order. */
    private boolean fromWorker(RunLifecycle lifecycle, Run run, Report report, Instant now) {
        RunAttempt attempt = claimed(run, report).orElse(null);
        if (attempt == null) {
            return false;
        }
        if (attempt.state().ended()) {
            return report.state() == attempt.state()
                    || (report.state() == RunState.FAILED && attempt.state() == RunState.CANCELLED);
        }
        RunAttempt.Stop stop = attempt.stop();
        if (report.state() != RunState.RUNNING) {
            // A worker that was told to stop has not judged the job, so only the stop decides about a retry.
            lifecycle.end(run, report.state(), remarks(run, report), report.retry() || stop != null);
            return true;
        }
        if (stop == null) {
            lifecycle.running(run, attempt.handle(), remarks(run, report), now.plus(AttemptTimers.LEASE));
        } else if (run.state() == RunState.STARTING) {
            lifecycle.notStarted(run);
        } else {
            // The worker now stops its job and renews nothing, and the slot must stay taken until it has.
            lifecycle.running(
                    run, attempt.handle(), attempt.remarks(), stop.at().plus(AttemptTimers.WAIT_FOR_STOP));
        }
        return stop == null;
    }

    /** The attempt that the report is about, if this worker holds it or held it to its end. */
    private Optional<RunAttempt> claimed(Run run, Report report) {
        boolean launched = config.get()
                .job(run.job())
                .filter(job -> job.kind() instanceof Orchestrator)
                .isPresent();
        if (launched && run.attempts().stream().noneMatch(attempt -> attempt.isOf(JobKind.WORKER))) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "Landed starts job " + run.job() + " and follows it by itself, so it takes no reports.");
        }
        if (report.key().isEmpty()) {
            throw new Refusal(
                    Refusal.Kind.INVALID, "key is required for a worker job. It is in the answer to the claim.");
        }
        // A claim that ran out is claimed again under the same key, so only the name tells the two workers apart.
        return run.attempts().stream()
                .filter(attempt -> attempt.isOf(JobKind.WORKER)
                        && run.key(attempt.number()).equals(report.key()))
                .filter(attempt ->
                        report.worker().isEmpty() || attempt.handle().equals(Claims.workerName(report.worker())))
                .findFirst();
    }

    /** A link that was reported earlier stays. */
    private static RunAttempt.Remarks remarks(Run run, Report report) {
        return new RunAttempt.Remarks(
                "", report.url().isEmpty() ? run.attempt().remarks().url() : report.url(), report.message());
    }
}
