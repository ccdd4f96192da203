package dev.landed.trigger;

/** Why a subject is not firing, in the order in which the rule asks. */
public enum State {
    PAUSED,
    UNREACHABLE,
    NOT_VISIBLE,
    NEVER_REFRESHED,
    BEHIND,
    TOO_OLD,
    TOO_FEW_ROWS,
    WAITING,
    THROTTLED,
    UNCHANGED,
    SKEWED,
    /** The rule could not be asked, or threw. */
    BROKEN
}
