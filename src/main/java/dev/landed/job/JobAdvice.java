package dev.landed.job;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.problem.Advice;
import dev.landed.store.Pauses;
import java.util.Optional;

/** Puts what is wrong with a job into words. */
public final class JobAdvice {
    private JobAdvice() {}

    public static Advice failed(JobSnapshot snapshot, JobOutcomes.Failure failure) {
        Job job = snapshot.config().requireJob(failure.job());
        Run run = new Runs(snapshot.tx()).find(job.name(), failure.event()).orElse(null);
        RunAttempt attempt = run == null
                ? null
                : run.attempts().stream()
                        .filter(one -> one.state() == RunState.FAILED || one.state() == RunState.LOST)
                        .reduce((earlier, later) -> later)
                        .orElse(null);
        if (run == null || attempt == null) {
            return new Advice(
                    "Job " + job.name() + " failed for " + failure.subject() + " " + snapshot.ago(failure.since())
                            + ", and no later run has succeeded.",
                    "To see its runs since: landed runs --job " + job.name());
        }
        boolean lost = attempt.state() == RunState.LOST;
        String said = attempt.remarks().message();
        return new Advice(
                "Job " + job.name() + (lost ? " was lost" : " failed") + " for " + failure.subject() + " "
                        + snapshot.ago(requireNonNullElse(attempt.endedAt(), failure.since()))
                        + (attempt.number() > 1 ? ", at attempt " + attempt.number() : "") + "."
                        + (said.isEmpty() ? "" : " " + (lost ? "" : "Its last message: ") + Phrases.sentence(said)),
                afterFailure(snapshot, job, run, lost));
    }

    public static Advice heldUp(JobSnapshot snapshot, JobHealth.HoldUp holdUp) {
        String job = holdUp.job();
        String began = snapshot.ago(holdUp.since());
        return holdUp.fault() == null
                ? new Advice(
                        "No worker has claimed the run of " + job + " for " + holdUp.subject() + ", which was ready "
                                + began + ".",
                        "Start a worker, with a token whose role is worker if tokens are in use: landed-exec --job "
                                + job + " -- COMMAND")
                : new Advice(
                        "Job " + job + " is held up for " + holdUp.subject() + ". This began " + began + ". "
                                + Phrases.sentence(holdUp.fault()),
                        "Fix what holds up " + job
                                + ". Landed keeps trying, and loses no run. To test its login, and that what it starts exists: landed doctor");
    }

    public static Advice paused(JobSnapshot snapshot, String job, Pauses.Pause pause) {
        return new Advice(
                "Job " + job + " was paused by " + pause.actor() + " " + snapshot.ago(pause.since())
                        + pause.terms(snapshot.now()) + ", so no attempt of it starts.",
                "To release it: landed resume job " + job);
    }

    /** For a subject's newest run, if it has had a setback that is not yet a failure of its job. */
    public static Optional<Advice> setback(JobSnapshot snapshot, Job job, Run run) {
        if (run.state() == RunState.CANCELLED) {
            return Optional.of(new Advice(
                    "The newest run of " + job.name() + " was cancelled.", "To run it after all: " + again(job, run)));
        }
        if (run.state() != RunState.WAITING || run.attempts().isEmpty() || run.hasOwnQueue()) {
            return Optional.empty();
        }
        String said = run.attempt().remarks().message();
        return Optional.of(new Advice(
                "Attempt " + run.attempts().size() + " of " + job.name() + " failed."
                        + (said.isEmpty() ? "" : " Its last message: " + Phrases.sentence(said)),
                "Landed tries again "
                        + (run.notBefore().isAfter(snapshot.now()) ? snapshot.ago(run.notBefore()) : "now")
                        + ". Look at that attempt's log meanwhile."));
    }

    public static String afterFailure(JobSnapshot snapshot, Job job, Run run, boolean lost) {
        if (!run.state().ended()) {
            return "Watch its retry, which is " + Words.of(run.state()) + ": landed runs --job " + job.name();
        }
        Run newest = new Runs(snapshot.tx())
                .newest(job.name(), run.event().subject())
                .orElse(run);
        if (!newest.state().ended() && newest.event().newerThan(run.event())) {
            return "Look for the cause in its log. A newer run is " + Words.of(newest.state())
                    + ", and its success will clear this.";
        }
        return (lost ? "Make sure that it is no longer running" : "Fix the cause") + ", then: " + again(job, run);
    }

    /** Landed cannot start an external job, but a rerun reaches whatever does. */
    public static String again(Job job, Run run) {
        return job.kind() instanceof JobKind.External
                ? "landed rerun " + run.event().id()
                : "landed retry " + job.name() + " --event " + run.event().id();
    }
}
