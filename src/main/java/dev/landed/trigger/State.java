package dev.landed.trigger;

import dev.landed.problem.Severity;

/** Why a subject is not firing, in the order in which the rule asks. */
public enum State {
    PAUSED,
    UNREACHABLE,
    NOT_VISIBLE,
    NEVER_REFRESHED,
    BEHIND,
    TOO_OLD,
    TOO_FEW_ROWS,
    SHRUNK,
    WAITING,
    BEFORE_CUTOFF,
    THROTTLED,
    OUTSIDE_WINDOW,
    UNCHANGED,
    SKEWED,
    SETTLING,
    CHECKING,
    CHECK_FAILED,
    CHECK_ERROR,
    /** The rule could not be asked, or threw. */
    BROKEN;

    /** Whether the hold says that the present rows are not fit for a job, or may not be. */
    public boolean doubtsTheData() {
        return switch (this) {
            case NEVER_REFRESHED, BEHIND, TOO_OLD, TOO_FEW_ROWS, SHRUNK, CHECK_FAILED, CHECK_ERROR -> true;
            default -> false;
        };
    }

    /** Whether it comes from the checks. Going past one of these skips them. */
    public boolean ofTheChecks() {
        return this == CHECKING || this == CHECK_FAILED || this == CHECK_ERROR;
    }

    public Severity severity() {
        return switch (this) {
            case UNREACHABLE,
                    NOT_VISIBLE,
                    NEVER_REFRESHED,
                    BEHIND,
                    TOO_OLD,
                    TOO_FEW_ROWS,
                    SHRUNK,
                    CHECK_FAILED,
                    CHECK_ERROR,
                    BROKEN -> Severity.PROBLEM;
            case PAUSED, THROTTLED, OUTSIDE_WINDOW, SKEWED, SETTLING, CHECKING -> Severity.HELD;
            case WAITING, BEFORE_CUTOFF, UNCHANGED -> Severity.OK;
        };
    }
}
