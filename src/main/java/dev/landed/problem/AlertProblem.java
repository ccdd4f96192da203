package dev.landed.problem;

/** What an alert about a subject reports. Those about tables and scopes have a {@link Problem}. */
public enum AlertProblem {
    LATE,
    JOB_FAILED,
    JOB_STUCK,
    CHECK_FAILED,
    HELD;

    /** Whether it may come from a table upstream. */
    public boolean hasRootCause() {
        return this == LATE || this == HELD;
    }
}
