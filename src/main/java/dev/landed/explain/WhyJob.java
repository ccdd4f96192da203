package dev.landed.explain;

import dev.landed.base.text.Words;
import dev.landed.job.Job;
import dev.landed.job.JobOutcomes;
import dev.landed.problem.Advice;
import dev.landed.store.Timeline;
import java.util.List;
import java.util.Optional;

/** Explains a job, over all of its subjects. */
final class WhyJob {
    private static final int SUBJECTS_SHOWN = 20;

    private WhyJob() {}

    /** A trigger and a job may share a name. Then the name is the trigger's, and {@code job:NAME} the job's. */
    static Optional<Job> named(StoreSnapshot snapshot, String text) {
        String prefix = Timeline.aboutJob("");
        if (text.startsWith(prefix)) {
            return Optional.of(snapshot.config().requireJob(text.substring(prefix.length())));
        }
        return snapshot.config().job(text).filter(job -> snapshot.trigger(text).isEmpty());
    }

    static Why.Answer answer(StoreSnapshot snapshot, Job job) {
        JobStatus status = JobStatus.of(snapshot, job);
        SubjectPage subjects = new SubjectListing(snapshot, null).first(snapshot, job::follows, SUBJECTS_SHOWN);
        Knowledge knowledge = snapshot.reads().knowledge(snapshot.reads().all());
        JobOutcomes.Ending last = status.lastOutcome();
        String message = "Job " + job.name() + " (" + status.address() + ") has "
                + Words.count(status.active(), "run") + " active and " + status.waiting() + " waiting. "
                + (last == null
                        ? "No attempt has ended yet."
                        : "Its last attempt ended " + snapshot.ago(last.at()) + ", as " + Words.of(last.state()) + ".");
        return new Why.Answer(
                new WhyTopic(Explanation.Kind.JOB, job.name(), null, null, List.of(), subjects, knowledge),
                status.severity(),
                Advice.nothingToDo(message, nextStep(subjects)),
                null,
                List.of());
    }

    private static String nextStep(SubjectPage subjects) {
        return "If a run is missing, ask about its subject"
                + subjects.subjects().stream()
                        .findFirst()
                        .filter(row -> row.name().equals(row.trigger()))
                        .map(row -> ": landed why " + row.name())
                        .orElse(".");
    }
}
