package dev.landed.job;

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
}
