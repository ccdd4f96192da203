package dev.landed.trigger;

import java.util.Set;

/**
 * An operator's wish for an event now.
 *
 * @param forced the holds that the operator had been shown, and wants to go past
 * @param begun whether a round of checks has run for it, or is running
 */
public record FireRequest(Set<State> forced, boolean begun) {

    /** One that forces nothing. */
    public static final FireRequest PLAIN = new FireRequest(Set.of(), false);

    /** Whether {@code fire --force} can go past a hold, and a plain {@code fire} cannot. */
    public static boolean takesForce(State state) {
        return switch (state) {
            case TOO_OLD, TOO_FEW_ROWS, SHRUNK, SKEWED, CHECKING, CHECK_FAILED, CHECK_ERROR -> true;
            default -> false;
        };
    }

    /** Whether the request goes past a hold. */
    public boolean passes(State state) {
        return switch (state) {
            case WAITING, BEFORE_CUTOFF, THROTTLED, OUTSIDE_WINDOW, UNCHANGED, SETTLING -> true;
            case TOO_OLD, TOO_FEW_ROWS, SHRUNK, SKEWED -> forced.contains(state);
            case CHECKING, CHECK_FAILED, CHECK_ERROR -> skipsChecks();
            case PAUSED, UNREACHABLE, NOT_VISIBLE, NEVER_REFRESHED, BEHIND, BROKEN -> false;
        };
    }

    public boolean skipsChecks() {
        return forced.stream().anyMatch(State::ofTheChecks);
    }
}
