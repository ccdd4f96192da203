package dev.landed.explain;

import dev.landed.base.Paging;
import dev.landed.base.Refusal;
import dev.landed.trigger.State;
import org.jspecify.annotations.Nullable;

/**
 * Which subjects to list.
 *
 * @param search part of a subject's name or of one of its tables' names, in any case; empty for all
 * @param condition a severity, or the name of a {@link Condition}
 */
public record SubjectQuery(
        String search,
        @Nullable State state,
        @Nullable String condition,
        @Nullable String trigger,
        int offset,
        int limit) {
    public SubjectQuery {
        Paging.checkLimit(limit);
        if (condition != null && !Condition.FILTERS.contains(condition)) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "There is no state named " + condition + ". The choices are: "
                            + String.join(", ", Condition.FILTERS) + ".");
        }
        if (offset < 0) {
            throw new Refusal(Refusal.Kind.INVALID, "The offset must be 0 or more.");
        }
    }

    public static SubjectQuery first(int limit) {
        return new SubjectQuery("", null, null, null, 0, limit);
    }
}
