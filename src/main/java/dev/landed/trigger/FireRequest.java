package dev.landed.trigger;

/**
 * An operator's wish for an event now.
 *
 * @param begun whether a round of checks has run for it, or is running
 */
public record FireRequest(boolean force, boolean begun) {

    /** Whether the request goes past a hold. */
    public boolean passes(State state) {
        return switch (state) {
            case WAITING, BEFORE_CUTOFF, THROTTLED, OUTSIDE_WINDOW, UNCHANGED -> true;
            case TOO_OLD, TOO_FEW_ROWS, SHRUNK, SKEWED, CHECKING, CHECK_FAILED, CHECK_ERROR -> force;
            case PAUSED, UNREACHABLE, NOT_VISIBLE, NEVER_REFRESHED, BEHIND, BROKEN -> false;
        };
    }
}
