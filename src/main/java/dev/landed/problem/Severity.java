package dev.landed.problem;

import dev.landed.job.RunState;
import dev.landed.trigger.State;

/** How much attention something needs, the most first. */
public enum Severity {
    /** Something is wrong, and may not fix by itself. */
    PROBLEM,
    /** An operator or a rule holds an event back on purpose. */
    HELD,
    /** There is nothing to announce. */
    OK;

    public static Severity of(State state) {
        return switch (state) {
            case UNREACHABLE,
                    NOT_VISIBLE,
                    NEVER_REFRESHED,
                    BEHIND,
                    TOO_OLD,
                    TOO_FEW_ROWS,
                    SHRUNK,
                    CHECK_FAILED,
                    CHECK_ERROR,
                    BROKEN -> PROBLEM;
            case PAUSED, THROTTLED, OUTSIDE_WINDOW, SKEWED, CHECKING -> HELD;
            case WAITING, BEFORE_CUTOFF, UNCHANGED -> OK;
        };
    }

    /** Of a run or an attempt, as far as its state alone tells. */
    public static Severity of(RunState state) {
        return switch (state) {
            case FAILED, LOST -> PROBLEM;
            case CANCELLED -> HELD;
            case WAITING, STARTING, RUNNING, SUCCEEDED, SUPERSEDED -> OK;
        };
    }

    public Severity orWorse(Severity other) {
        return compareTo(other) <= 0 ? this : other;
    }
}
