package dev.landed.trigger;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state that a subject is in.
 *
 * @param since when it came into this state
 * @param blockers the tables that hold it; for an {@code each} trigger's own row, the patterns that match nothing
 * @param detail the cause, where the state and the blockers do not give it. Otherwise empty
 * @param interrupted null, unless a pause, a scope's outage or a further round of checks hides the subject's own hold for now
 */
public record SubjectState(
        String subject,
        State state,
        Instant since,
        List<String> blockers,
        String detail,
        @Nullable Hold interrupted) {

    /** A state, and when it began. */
    public record Hold(State state, Instant since) {
        /** What is interrupted when the subject has had no state of its own yet. */
        public static final Hold NONE = new Hold(State.PAUSED, Instant.EPOCH);
    }

    public SubjectState(String subject, State state, Instant since, List<String> blockers) {
        this(subject, state, since, blockers, "", null);
    }

    /** The subject's own hold, whether or not it is interrupted. */
    public Optional<Hold> ownHold() {
        return Optional.of(interrupted == null ? new Hold(state, since) : interrupted)
                .filter(hold -> hold.state() != State.PAUSED);
    }
}
