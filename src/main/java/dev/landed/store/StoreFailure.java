package dev.landed.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.regex.Pattern;

/** The store could not be opened, read or written. A write that ends this way may or may not have been committed. */
public final class StoreFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** PgBouncer gives these refusals the same code as an outage. */
    private static final Pattern POOLER_REFUSAL =
            Pattern.compile("unsupported startup parameter|no such (database|user)|authentication failed");

    private static final String POSTGRES_DISK_FULL = "53100";

    private final Kind kind;

    private enum Kind {
        UNREACHABLE,
        DISK_FULL,
        OTHER
    }

    StoreFailure(String message) {
        this(message, Kind.OTHER);
    }

    private StoreFailure(String message, Kind kind) {
        super(message);
        this.kind = kind;
    }

    static StoreFailure diskFull(String message) {
        return new StoreFailure(message, Kind.DISK_FULL);
    }

    /** Keeps the database's own words alone: the wrappers around them quote the statement, its values or the URL. */
    static StoreFailure of(String store, Exception failure) {
        SQLException deepest = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            deepest = cause instanceof SQLException sql ? sql : deepest;
        }
        String state = deepest == null ? "" : requireNonNullElse(deepest.getSQLState(), "");
        String words = String.valueOf((deepest == null ? failure : deepest).getMessage())
                .lines()
                .findFirst()
                .orElse("");
        // Class 08 is a connection that failed, and 57P a server that is starting or stopping.
        boolean refused = state.equals("08004") || POOLER_REFUSAL.matcher(words).find();
        boolean unreachable = (state.startsWith("08") && !refused) || state.startsWith("57P");
        boolean full = state.equals(POSTGRES_DISK_FULL) || words.startsWith("[SQLITE_FULL]");
        Kind kind = unreachable ? Kind.UNREACHABLE : full ? Kind.DISK_FULL : Kind.OTHER;
        return new StoreFailure(store + " failed: " + words.replaceAll("jdbc:postgresql:\\S+", "(store.url)"), kind);
    }

    /** Whether the server was away, so that waiting may fix it. */
    public boolean unreachable() {
        return kind == Kind.UNREACHABLE;
    }

    boolean isDiskFull() {
        return kind == Kind.DISK_FULL;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
