package dev.landed.job;

import static java.util.stream.Collectors.toSet;

import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.problem.Snapshot;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs that wait for a job which is no longer configured. Nothing would ever start them, so they are a problem. */
public final class LeftRuns {
    private LeftRuns() {}

    static void review(Term term, JobConfig config, Instant now) {
        Set<String> left = term.read(tx -> new Runs(tx).jobsInLine()).stream()
                .filter(job -> config.job(job).isEmpty() && !config.receiverFrozen(job))
                .collect(toSet());
        if (!left.equals(term.read(
                tx -> new Snapshot(tx, now).open(ProblemKind.JOB_REMOVED).keySet()))) {
            term.update(tx -> {
                Problems problems = new Problems(tx);
                problems.endThose(
                        ProblemKind.JOB_REMOVED,
                        problem -> config.job(problem.name()).isPresent(),
                        ProblemOutcome.RECOVERED);
                problems.endThose(
                        ProblemKind.JOB_REMOVED, problem -> !left.contains(problem.name()), ProblemOutcome.REMOVED);
                left.forEach(job -> problems.set(ProblemKind.JOB_REMOVED, job, "", now));
            });
        }
    }

    /** Cancels them, and says how many there were. */
    public static int dismiss(Tx tx, JobConfig config, String job, String actor, Instant now) {
        List<Run> waiting =
                new Runs(tx).search(new RunSearch(job, null, null, RunState.WAITING, null), Integer.MAX_VALUE);
        RunLifecycle lifecycle = new RunLifecycle(tx, config, now);
        for (Run run : waiting) {
            Optional.ofNullable(run.event().cutoff())
                    .ifPresent(
                            end -> new JobIntervals(tx).dismiss(job, run.event().subject(), end, now));
            lifecycle.cancel(run, actor);
        }
        return waiting.size();
    }
}
