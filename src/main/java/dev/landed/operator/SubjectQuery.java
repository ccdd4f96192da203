package dev.landed.operator;

import dev.landed.trigger.State;
import org.jspecify.annotations.Nullable;

/**
 * Which subjects to list.
 *
 * @param search part of a subject's name or of one of its tables' names, in any case; empty for all
 */
public record SubjectQuery(
        String search, @Nullable State state, @Nullable String trigger, int offset, int limit) {
    public SubjectQuery {
        Paging.checkLimit(limit);
        if (offset < 0) {
            throw new Refusal(Refusal.Kind.INVALID, "The offset must be 0 or more.");
        }
    }

    public static SubjectQuery first(int limit) {
        return new SubjectQuery("", null, null, 0, limit);
    }
}
