package dev.landed.job;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.Refusal;
import dev.landed.base.text.Words;
import dev.landed.store.Store;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes in what workers and external jobs say of their runs. Every report is safe to repeat. */
@Singleton
public final class Reports {
    private final Store store;
    private final Supplier<? extends JobConfig> config;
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

    public Reports(Store store, Supplier<? extends JobConfig> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    /** Returns the run as it now is. A {@link Refusal.Kind#CONFLICT} tells a worker to stop. */
    public RunReport take(Report report) {
        JobConfig current = config.get();
        record Taken(RunReport run, boolean mustStop) {}
        Taken taken = store.write(tx -> {
            Instant now = clock.instant();
            RunLifecycle lifecycle = new RunLifecycle(tx, current, now);
            Run run = RunActions.stored(tx, current, report.job(), report.event());
            boolean mustStop = false;
            if (isExternal(run, current)) {
                lifecycle.externalReported(run, report.state(), remarks(run, report));
            } else {
                mustStop = !claimed(run, report)
                        .map(attempt -> lifecycle.workerReported(
                                run, attempt, report.state(), remarks(run, report), report.retry()))
                        .orElse(false);
            }
            return new Taken(
                    RunReport.of(
                            new JobSnapshot(tx, current, now),
                            new Runs(tx).at(run.position()).orElseThrow()),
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
    private static boolean isExternal(Run run, JobConfig config) {
        return run.state().active()
                ? run.attempt().isOf(JobKind.EXTERNAL)
                : config.job(run.job())
                        .filter(job -> job.kind() instanceof JobKind.External)
                        .isPresent();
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

    /** A link that was reported earlier for the same attempt stays. */
    private static RunAttempt.Remarks remarks(Run run, Report report) {
        boolean keepsLink = report.url().isEmpty() && run.state().active();
        return new RunAttempt.Remarks("", keepsLink ? run.attempt().remarks().url() : report.url(), report.message());
    }
}
