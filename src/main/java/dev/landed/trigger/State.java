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
    CHECKING,
    CHECK_FAILED,
    CHECK_ERROR,
    /** The rule could not be asked, or threw. */
    BROKEN;

    /** Whether the hold says that something is wrong with the rows themselves, or may be. */
    public boolean doubtsTheData() {
        return this == TOO_FEW_ROWS || this == SHRUNK || this == CHECK_FAILED || this == CHECK_ERROR;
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
            case PAUSED, THROTTLED, OUTSIDE_WINDOW, SKEWED, CHECKING -> Severity.HELD;
            case WAITING, BEFORE_CUTOFF, UNCHANGED -> Severity.OK;
        };
    }
}
