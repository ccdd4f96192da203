package dev.landed.snowflake;

import static java.util.Objects.requireNonNull;

/** A read that gave no complete answer. The message says why and what to do, and holds no secret. */
public final class ReadFailure extends Exception {
    private static final long serialVersionUID = 1;

    private final Kind kind;
    private final int code;

    public enum Kind {
        /** Snowflake refused the login, or the credentials are unusable. */
        LOGIN,
        /** Snowflake could not be reached. */
        NETWORK,
        /** Our own deadline passed. */
        TIMEOUT,
        /** The statement needs a running warehouse and has none. */
        WAREHOUSE,
        /** Snowflake rejected the statement. */
        STATEMENT,
        /** The reply was not what we know how to read. */
        REPLY
    }

    public ReadFailure(Kind kind, String message) {
        this(kind, 0, message);
    }

    ReadFailure(Kind kind, int code, String message) {
        super(message);
        this.kind = kind;
        this.code = code;
    }

    public Kind kind() {
        return kind;
    }

    /** Snowflake's or the driver's error code, or 0. */
    public int code() {
        return code;
    }

    /** Whether an object does not exist or may not be seen. Snowflake does not say which. */
    public boolean notVisible() {
        return ErrorCodes.NOT_VISIBLE.contains(code);
    }

    /** Whether a resource monitor has stopped the warehouse, which no grant mends. */
    public boolean overQuota() {
        return code == ErrorCodes.QUOTA_USED_UP;
    }

    public boolean lacksGrant() {
        return code == ErrorCodes.INSUFFICIENT_PRIVILEGES;
    }

    public boolean beyondTimeTravel() {
        return code == ErrorCodes.NO_TIME_TRAVEL;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
