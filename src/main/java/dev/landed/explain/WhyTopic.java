package dev.landed.explain;

import dev.landed.config.Config;
import dev.landed.job.Job;
import dev.landed.snowflake.TableName;
import dev.landed.store.Timeline;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The subject, {@code each} trigger, table or job that {@code why} was asked about.
 *
 * @param trigger null for a table or a job
 * @param present null for a table or a job, and for an {@code each} trigger unless something holds it as a whole
 * @param readers the subjects of an {@code each} trigger or a job, or those that read a table
 */
public record WhyTopic(
        Explanation.Kind kind,
        String name,
        @Nullable Trigger trigger,
        @Nullable SubjectState present,
        List<TableStatus> tables,
        SubjectPage readers,
        Knowledge knowledge) {
    @Nullable
    public State state() {
        return present == null ? null : present.state();
    }

    /** Whether a subject's events are among this topic's. A table's are its health events. */
    boolean covers(String subject) {
        return kind == Explanation.Kind.TRIGGER
                ? Subject.triggerOf(subject).equals(name)
                : subject.equals(eventSubject());
    }

    /** The job that it is, or those that its events start. */
    public List<Job> jobs(Config config) {
        if (kind == Explanation.Kind.JOB) {
            return config.job(name).stream().toList();
        }
        return trigger == null ? List.of() : config.jobsOf(trigger.name());
    }

    /** What its events and its lines in the timeline are about. A job has only lines. */
    String eventSubject() {
        return switch (kind) {
            case TABLE -> new Name(null, TableName.parse(name)).subject();
            case JOB -> Timeline.aboutJob(name);
            case SUBJECT, TRIGGER -> name;
        };
    }

    /** The subject that it is, if it is one. */
    Optional<Subject> subject() {
        return kind == Explanation.Kind.SUBJECT && trigger != null
                ? Optional.of(trigger.subjectNamed(name))
                : Optional.empty();
    }
}
