package dev.landed.snowflake;

import static java.util.stream.Collectors.groupingBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reads that only {@code doctor} and {@code replay} make. They send the daemon's own statements, and keep more of the replies. */
public final class Inspection {
    public static final String IDENTITY = "SELECT CURRENT_ROLE() AS ROLE_NAME, CURRENT_WAREHOUSE() AS WAREHOUSE_NAME";

    private final Session session;
    private final Listing listing;
    private final HistoryReader history;

    /** What a login gave. The warehouse is the one asked for, or the user's default if none was. */
    public record Identity(String role, @Nullable String warehouse) {}

    /** One grant to a role, such as SELECT on the DYNAMIC TABLE with some name. */
    public record Privilege(String action, String kind, String name) {
        @Override
        public String toString() {
            return action + " ON " + kind + " " + name;
        }
    }

    Inspection(Session session, Listing listing, HistoryReader history) {
        this.session = session;
        this.listing = listing;
        this.history = history;
    }

    /** Logs in, and sends no statement. */
    public void logIn() throws ReadFailure {
        session.logIn();
    }

    public Identity identity() throws ReadFailure {
        return session
                .query("identity", IDENTITY, row -> new Identity(row.required("role_name"), row.text("warehouse_name")))
                .stream()
                .findFirst()
                .orElseThrow(() -> Row.unreadable("has no row for CURRENT_ROLE()"));
    }

    /** Has Snowflake compile a query without running it, which needs no warehouse. */
    public void compile(String sql) throws ReadFailure {
        session.queryTables("compile", "EXPLAIN " + sql, Map.of("MULTI_STATEMENT_COUNT", 1), row -> true);
    }

    /** As {@link Account#columns}, under this login. */
    public Map<String, String> columns(TableName table) throws ReadFailure {
        return TableColumns.byName(session.query("columns", TableColumns.sql(table), TableColumns::read));
    }

    /** The roles that are granted to the session's user. */
    public List<String> roles() throws ReadFailure {
        return session.query("grants", "SHOW GRANTS", row -> Optional.ofNullable(row.text("role"))).stream()
                .flatMap(Optional::stream)
                .distinct()
                .toList();
    }

    public List<Privilege> privileges(String role) throws ReadFailure {
        return session.query(
                "grants",
                "SHOW GRANTS TO ROLE " + SqlText.name(role),
                row -> new Privilege(
                        row.word("privilege"), row.word("granted_on").replace('_', ' '), row.required("name")));
    }

    public List<TableDescription> describe(Scope scope) throws ReadFailure {
        ListedTableReader observations = new ListedTableReader();
        return listing.read(
                scope,
                row -> new TableDescription(
                        observations.read(row),
                        row.word("scheduling_state"),
                        row.word("target_lag"),
                        ListedTableReader.schedulerDisabled(row),
                        row.word("refresh_mode"),
                        row.word("configured_refresh_mode"),
                        row.columns()));
    }

    /** The rows behind {@link Account#history}, as they arrive and in any order. */
    public void forEachSuccess(HistoryRequest request, Consumer<SucceededRefresh> sink) throws ReadFailure {
        history.read(request, sink);
    }

    /** The rows behind {@link Account#history}, oldest first. A table without any has no entry. */
    public Map<TableName, List<SucceededRefresh>> successes(Map<TableName, Instant> after) throws ReadFailure {
        List<SucceededRefresh> rows = new ArrayList<>();
        history.forEachSuccess(after, rows::add);
        return rows.stream()
                .sorted(Comparator.comparing(SucceededRefresh::dataTimestamp))
                .collect(groupingBy(SucceededRefresh::table));
    }
}
