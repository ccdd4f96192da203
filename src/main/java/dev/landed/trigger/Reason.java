package dev.landed.trigger;

/** Why an event was made. */
public enum Reason {
    FIRST_RUN,
    ADVANCED,
    RESTORED,
    RERUN,
    /** An operator asked for it with {@code landed fire}. */
    MANUAL,
    /** An operator asked for a past interval, on the present data. */
    BACKFILL,
    /** The rows of a past interval have changed since its last event. */
    RESTATED;

    /** Such an event names a state that may have had an event before, so the state alone cannot be its id. */
    public boolean repeatsAState() {
        return this != FIRST_RUN && this != ADVANCED;
    }

    /** Such an event goes back to an earlier interval, and waits behind the live ones. */
    public boolean ofThePast() {
        return this == BACKFILL || this == RESTATED;
    }
}
