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

    private final boolean unreachable;

    StoreFailure(String message) {
        this(message, false);
    }

    private StoreFailure(String message, boolean unreachable) {
        super(message);
        this.unreachable = unreachable;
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
        return new StoreFailure(
                store + " failed: " + words.replaceAll("jdbc:postgresql:\\S+", "(store.url)"), unreachable);
    }

    /** Whether the server was away, so that waiting may fix it. */
    public boolean unreachable() {
        return unreachable;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
