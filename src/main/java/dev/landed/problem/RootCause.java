package dev.landed.problem;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The highest table in a pipeline that keeps a watched table from refreshing.
 *
 * @param since when it began to fail, or else when it was suspended
 * @param message what went wrong in its last refresh, in Snowflake's words only if they cannot quote a row
 * @param path the tables from this one down to the watched one, both included
 */
public record RootCause(
        String table,
        CauseState state,
        @Nullable Instant since,
        @Nullable String message,
        @Nullable String queryId,
        List<String> path) {

    public enum CauseState {
        FAILING,
        SUSPENDED,
        /** The walk ended at a table that the role cannot see, so the cause may be there or above. */
        NOT_GRANTED
    }

    /** The same cause, one table further on. */
    public RootCause reaching(TableName next) {
        return new RootCause(
                table,
                state,
                since,
                message,
                queryId,
                Stream.concat(path.stream(), Stream.of(next.toString())).toList());
    }

    public RootCause withoutMessage() {
        return new RootCause(table, state, since, null, queryId, path);
    }

    public boolean certain() {
        return state != CauseState.NOT_GRANTED;
    }

    /** Such as {@code SHOP.RAW.ORDERS is suspended}. */
    public String headline() {
        return table + (certain() ? " is " + Words.of(state) : " is not granted to Landed's role");
    }

    public String sentences() {
        if (!certain()) {
            return "The search for the root cause ended at " + table
                    + ", which is not granted to Landed's role. The cause may be there, or above it.";
        }
        return "The root cause: " + headline()
                + (since == null ? "." : ". Its trouble began at " + Phrases.time(since) + ".")
                + (queryId == null ? "" : " Its last refresh was query " + queryId + ".")
                + (message == null ? "" : " The error: " + Phrases.sentence(message));
    }

    public String nextStep() {
        String resume = "ALTER DYNAMIC TABLE " + table + " RESUME";
        return switch (state) {
            case FAILING ->
                "Fix the error of " + table
                        + ", and the tables below it follow. If Snowflake has suspended it meanwhile, as it does after five failures: "
                        + resume;
            case SUSPENDED ->
                (message == null ? "Resume " + table : "Fix the error of " + table + ", then resume it")
                        + ", and the tables below it follow: " + resume;
            case NOT_GRANTED ->
                "Look at the refresh history of " + table + " in Snowflake, or grant Landed's role MONITOR on it.";
        };
    }
}
