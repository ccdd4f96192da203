package dev.landed.explain;

import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.trigger.State;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of the {@code total} subjects that a query matches, problems first, starting at {@code offset}. */
public record SubjectPage(List<Row> subjects, int offset, int total) {
    static final SubjectPage NONE = new SubjectPage(List.of(), 0, 0);

    /**
     * One subject.
     *
     * @param problems those of its tables, or that of its team if it is frozen
     * @param flags whatever else bears on its severity, those problems included
     */
    public record Row(
            String name,
            String trigger,
            State state,
            Severity severity,
            Instant since,
            List<String> blockers,
            List<ProblemKind> problems,
            List<Flag> flags,
            @Nullable Instant lastEventAt) {}
}
