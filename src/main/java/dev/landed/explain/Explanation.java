package dev.landed.explain;

import dev.landed.check.CheckReport;
import dev.landed.check.LateRowsReport;
import dev.landed.deadline.TimeReport;
import dev.landed.job.JobReport;
import dev.landed.problem.Severity;
import dev.landed.store.Timeline;
import dev.landed.trigger.State;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "why did my job not run?".
 *
 * @param trigger null for a table or a job
 * @param state null for a table or a job, and for an {@code each} trigger unless something holds it as a whole
 * @param until when a subject that is throttled, or outside its window, is let go
 * @param message what happened, and what follows from it
 * @param notes whatever else stands between a refresh and the job, each with its remedy
 * @param flags a subject's, as in the lists of subjects
 * @param problems those of the one list that bear on it, with those that are alike as one
 * @param cause null unless something is stale, suspended or late
 * @param checks a subject's checks, with their latest results
 * @param time null without a trigger that has a window or a cutoff
 * @param lateRows null without a trigger that has {@code late-rows}
 * @param readers the subjects of an {@code each} trigger or a job, or those that read a table
 * @param jobs how each job of a subject stands with it, or a job with each of the {@code readers}
 * @param events the latest, newest first. A table's are its health events
 * @param timeline the latest holds and actions, newest first
 * @param stateChanges the latest changes of state alone, newest first, which no number of actions can push out
 * @param absences the latest times in which no replica led, newest first
 */
public record Explanation(
        Kind kind,
        String name,
        @Nullable String trigger,
        @Nullable State state,
        Severity severity,
        @Nullable Instant since,
        @Nullable Instant until,
        List<String> blockers,
        String message,
        String nextStep,
        List<String> notes,
        List<Flag> flags,
        List<ProblemReport> problems,
        @Nullable CauseReport cause,
        Instant at,
        Knowledge knowledge,
        List<TableStatus> tables,
        List<CheckReport> checks,
        @Nullable TimeReport time,
        @Nullable LateRowsReport lateRows,
        SubjectPage readers,
        List<JobReport> jobs,
        List<EventReport> events,
        List<Timeline.Entry> timeline,
        List<Timeline.Entry> stateChanges,
        List<Timeline.Absence> absences) {

    @Schema(name = "ExplanationKind")
    public enum Kind {
        SUBJECT,
        /** A trigger with {@code each}. One with {@code tables} is explained as its one subject. */
        TRIGGER,
        TABLE,
        JOB
    }
}
