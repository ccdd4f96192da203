package dev.landed.job;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** A request to an orchestrator failed. The message is for operators: it names the cause, and holds no secret. */
public final class LaunchFailure extends Exception {
    private static final long serialVersionUID = 1;

    private final Kind kind;
    private final Duration retryAfter;

    /** What a failed start means for its attempt. For the other requests, the kind makes no difference. */
    public enum Kind {
        /** It certainly started nothing, and no other run would have fared better: an outage, a bad login, a missing DAG. */
        NOT_STARTED,
        /** It may have started: the answer was lost, late or a server's error. */
        UNCLEAR,
        /** The orchestrator will never take this run's own date or parameters. */
        REJECTED
    }

    public LaunchFailure(Kind kind, String message) {
        this(kind, message, Duration.ZERO);
    }

    public LaunchFailure(Kind kind, String message, Duration retryAfter) {
        super(message);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public Kind kind() {
        return kind;
    }

    /** How long the orchestrator asked to be left alone, or zero. */
    public Duration retryAfter() {
        return retryAfter;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
