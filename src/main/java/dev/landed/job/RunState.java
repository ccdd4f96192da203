package dev.landed.job;

import dev.landed.problem.Severity;

/** The state of a run, or of one of its attempts. {@code RunLifecycle} lists the transitions. */
public enum RunState {
    WAITING,
    STARTING,
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED,
    SUPERSEDED,
    LOST;

    /** Whether an attempt takes one of its job's slots. */
    public boolean active() {
        return this == STARTING || this == RUNNING;
    }

    public boolean ended() {
        return this != WAITING && !active();
    }

    /** Of a run or an attempt, as far as its state alone tells. */
    public Severity severity() {
        return switch (this) {
            case FAILED, LOST -> Severity.PROBLEM;
            case CANCELLED -> Severity.HELD;
            case WAITING, STARTING, RUNNING, SUCCEEDED, SUPERSEDED -> Severity.OK;
        };
    }
}
