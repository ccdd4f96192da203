package dev.landed.job;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import dev.landed.trigger.State;
import dev.landed.trigger.Window;
import java.time.Instant;
import java.util.Optional;

/** Where a run stands, in words, and how much attention that needs. */
record RunProgress(Severity severity, String message) {

    static RunProgress of(JobSnapshot snapshot, Run run, RunAttempt.Remarks remarks) {
        String said = run.note().isEmpty() ? remarks.message() : run.note();
        return switch (run.state()) {
            case WAITING -> waiting(snapshot, run);
            case STARTING, RUNNING -> active(snapshot, run, said);
            case SUCCEEDED, SUPERSEDED, CANCELLED -> new RunProgress(run.state().severity(), said);
            case FAILED, LOST -> new RunProgress(stillAProblem(snapshot, run) ? Severity.PROBLEM : Severity.OK, said);
        };
    }

    private static RunProgress active(JobSnapshot snapshot, Run run, String said) {
        RunAttempt.Stop stop = run.attempt().stop();
        if (stop != null) {
            String why = stop.actor() == null ? "It passed its timeout " : stop.actor() + " asked to cancel it ";
            return new RunProgress(
                    Severity.HELD, why + snapshot.ago(stop.at()) + ". It is being stopped, and may run on until then.");
        }
        Optional<Instant> silent = snapshot.jobHealth().silentSince(run);
        if (silent.isPresent()) {
            return new RunProgress(
                    Severity.PROBLEM,
                    "Its worker was due to report " + snapshot.ago(silent.get())
                            + ". It may still be running, so it keeps its slot.");
        }
        boolean findable = snapshot.config()
                .job(run.job())
                .filter(job -> job.kind() instanceof Orchestrator orchestrator && orchestrator.findsByKey())
                .isPresent();
        if (run.state() == RunState.STARTING
                && findable
                && !Slots.mayRepeat(snapshot.tx(), snapshot.config(), run, snapshot.now())) {
            return new RunProgress(
                    Severity.HELD,
                    "It may have started. While a pause, a window or a hold keeps it back, Landed only looks for it.");
        }
        return fault(snapshot, run)
                .map(fault -> new RunProgress(Severity.PROBLEM, fault))
                .orElse(new RunProgress(Severity.OK, said));
    }

    private static RunProgress waiting(JobSnapshot snapshot, Run run) {
        Job job = snapshot.config().job(run.job()).orElse(null);

        if (snapshot.config().receiverFrozen(run.job())
                || (!run.ignoresWindow() && snapshot.config().frozen(run.event().trigger()))) {
            return new RunProgress(Severity.PROBLEM, "It waits until its team's files are fixed.");
        }
        if (job == null) {
            return new RunProgress(Severity.PROBLEM, "It waits, but its job is no longer configured.");
        }
        if (job.kind() instanceof JobKind.External) {
            return new RunProgress(
                    snapshot.jobHealth().unclaimedSince(job).isPresent() ? Severity.PROBLEM : Severity.OK,
                    "It waits for a report from whatever starts this job.");
        }
        Pauses.Pause pause = snapshot.pause(Pauses.Kind.JOB, job.name()).orElse(null);
        if (pause != null) {
            return new RunProgress(
                    Severity.HELD,
                    "It waits because the job was paused by " + pause.actor() + " " + snapshot.ago(pause.since())
                            + pause.terms(snapshot.now()) + ".");
        }
        Optional<State> hold = StartHolds.on(snapshot.tx(), snapshot.config(), run);
        if (hold.isPresent()) {
            return new RunProgress(Severity.HELD, "It waits because " + StartHolds.inWords(hold.get()) + ".");
        }
        if (run.notBefore().isAfter(snapshot.now())) {
            return new RunProgress(
                    Severity.HELD,
                    "Attempt " + run.attempts().size() + " failed, and it waits for a retry "
                            + snapshot.ago(run.notBefore()) + ".");
        }
        Window window = snapshot.trigger(run.event().trigger())
                .map(trigger -> trigger.time().window())
                .orElse(null);
        if (window != null && !run.ignoresWindow() && !window.isOpen(snapshot.now())) {
            return new RunProgress(
                    Severity.HELD,
                    "It waits for its trigger's window, which opens " + snapshot.ago(window.nextOpen(snapshot.now()))
                            + ".");
        }
        if (run.dueAt() == null) {
            return new RunProgress(
                    Severity.OK,
                    run.event().reason().ofThePast()
                            ? "It waits for the live runs of its subject, and for earlier past ones."
                            : "It waits for an earlier run of its subject to end.");
        }
        if (new Runs(snapshot.tx()).countActive(job.name()) >= job.concurrency()) {
            return new RunProgress(
                    Severity.OK,
                    "It waits for a slot: the job has " + Words.count(job.concurrency(), "attempt")
                            + " active, which is its concurrency.");
        }
        if (job.kind() instanceof JobKind.Worker) {
            return new RunProgress(
                    snapshot.jobHealth().unclaimedSince(job).isPresent() ? Severity.PROBLEM : Severity.OK,
                    "It waits for a worker to claim it.");
        }
        return fault(snapshot, run)
                .map(fault ->
                        new RunProgress(Severity.PROBLEM, "It cannot be started, and Landed keeps trying. " + fault))
                .orElse(new RunProgress(Severity.OK, "It is about to be started."));
    }

    private static Optional<String> fault(JobSnapshot snapshot, Run run) {
        if (run.state().active() && run.attempt().isOf(JobKind.WORKER)) {
            return Optional.empty();
        }
        return snapshot.jobHealth()
                .fault(run.job())
                .filter(any ->
                        snapshot.jobHealth().affects(run.job(), run.event().subject()))
                .map(stored -> Phrases.sentence(stored.fault().message()));
    }

    /** A failure needs no attention once a success has mended it, or someone has dismissed it. */
    private static boolean stillAProblem(JobSnapshot snapshot, Run run) {
        return snapshot.failuresOf(run.job(), run.event().subject()).stream()
                .filter(failure -> failure.key().cutoff() == null
                        || failure.key().cutoff().equals(run.event().cutoff()))
                .anyMatch(failure -> failure.detail().equals(run.event().id())
                        || !failure.since().isAfter(requireNonNullElse(run.endedAt(), snapshot.now())));
    }
}
