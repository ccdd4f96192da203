package dev.landed.problem;

/** What a health event reports: the first three of a table, the last of a scope. */
public enum Problem {
    STALE,
    SUSPENDED,
    NOT_VISIBLE,
    UNREACHABLE;

    /** Whether it may come from a table upstream. */
    public boolean hasRootCause() {
        return this == STALE || this == SUSPENDED;
    }
}
