package dev.landed.operator;

import dev.landed.event.Incident;
import dev.landed.store.SubjectState;
import dev.landed.table.TableName;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The subject, {@code each} trigger or table that {@code why} was asked about.
 *
 * @param trigger null for a table
 * @param present null for a table, and for an {@code each} trigger unless something holds it as a whole
 * @param readers the subjects of an {@code each} trigger, or those that read a table
 */
record Topic(
        Explanation.Kind kind,
        String name,
        @Nullable Trigger trigger,
        @Nullable SubjectState present,
        List<TableStatus> tables,
        SubjectPage readers,
        Knowledge knowledge) {
    @Nullable
    State state() {
        return present == null ? null : present.state();
    }

    /** Whether a subject's events are among this topic's. A table's are its health events. */
    boolean covers(String subject) {
        return kind == Explanation.Kind.TRIGGER
                ? Subject.triggerOf(subject).equals(name)
                : subject.equals(eventSubject());
    }

    String eventSubject() {
        return kind == Explanation.Kind.TABLE ? Incident.subjectOf(TableName.parse(name)) : name;
    }
}
