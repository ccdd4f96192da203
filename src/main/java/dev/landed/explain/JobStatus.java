package dev.landed.explain;

import dev.landed.job.Job;
import dev.landed.job.JobOutcomes;
import dev.landed.job.Runs;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job, over all of its subjects.
 *
 * @param kind the key that says who does the work, such as {@code airflow} or {@code worker}
 * @param address where its attempts live
 * @param active the runs that are starting or running
 * @param failedSubjects those for which it has failed, with no later success
 * @param lateSubjects those for which it has missed its deadline, and has yet to succeed
 * @param oldestWaiting since when the run that has waited longest has
 * @param lastOutcome how its last attempt to end did so
 * @param unclaimedSince since when it has had a run ready and no worker
 */
public record JobStatus(
        String name,
        String kind,
        String address,
        Severity severity,
        int waiting,
        int active,
        int failedSubjects,
        int lateSubjects,
        @Nullable Instant oldestWaiting,
        JobOutcomes.@Nullable Ending lastOutcome,
        @Nullable Instant unclaimedSince,
        Status.@Nullable Fault fault,
        Pauses.@Nullable Pause pause) {

    /** How it stands in a word or two, a pause aside. */
    public String condition() {
        if (fault != null) {
            return "held up";
        }
        if (unclaimedSince != null) {
            return "no worker";
        }
        if (failedSubjects > 0) {
            return "failed";
        }
        if (lateSubjects > 0) {
            return "late";
        }
        if (active > 0) {
            return "running";
        }
        return severity == Severity.PROBLEM ? "held up" : waiting > 0 ? "waiting" : "idle";
    }

    static JobStatus of(StoreSnapshot snapshot, Job job) {
        String name = job.name();
        Runs.Line line = new Runs(snapshot.tx()).line(name);
        List<Problem> problems = snapshot.problems().stream()
                .filter(problem -> name.equals(problem.job()))
                .toList();
        int failed = subjectsWith(ProblemKind.JOB_FAILED, problems);
        int late = subjectsWith(ProblemKind.LATE, problems);
        Instant unclaimed = snapshot.jobHealth().unclaimedSince(job).orElse(null);
        Status.Fault fault = snapshot.jobHealth()
                .fault(name)
                .map(stored -> new Status.Fault(
                        Status.Source.JOB, name, stored.since(), stored.fault().message()))
                .orElse(null);
        Pauses.Pause pause = snapshot.pause(Pauses.Kind.JOB, name).orElse(null);
        Severity running = pause == null ? Severity.OK : Severity.HELD;
        return new JobStatus(
                name,
                job.kindInAWord(),
                job.kind().address(),
                fault != null || !problems.isEmpty() ? Severity.PROBLEM : running,
                line.waiting(),
                new Runs(snapshot.tx()).countActive(name),
                failed,
                late,
                line.oldest(),
                new JobOutcomes(snapshot.tx())
                        .lastEndings(name).stream().findFirst().orElse(null),
                unclaimed,
                fault,
                pause);
    }

    private static int subjectsWith(ProblemKind kind, List<Problem> problems) {
        return (int) problems.stream()
                .filter(problem -> problem.kind() == kind)
                .map(Problem::name)
                .distinct()
                .count();
    }
}
