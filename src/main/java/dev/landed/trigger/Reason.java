package dev.landed.trigger;

/** Why an event was made. */
public enum Reason {
    FIRST_RUN,
    ADVANCED,
    RESTORED,
    RERUN,
    /** An operator asked for it with {@code landed fire}. */
    MANUAL;

    /** Such an event names a state that may have had an event before, so the state alone cannot be its id. */
    public boolean repeatsAState() {
        return this == RESTORED || this == RERUN || this == MANUAL;
    }
}
