package dev.landed.snowflake;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;

/** An account read through Snowflake's JDBC driver, over one session that opens at the first read. */
public final class JdbcAccount implements Account, AutoCloseable {
    /** The most rows that Snowflake returns from a SHOW or a table function. A result this long may be cut. */
    static final int MOST_ROWS = 10_000;

    private final Session session;
    private final Listing listing;
    private final CommitTokens tokens;
    private final HistoryReader history;
    private final Suspensions suspensions;
    private final PipelineReader pipelines;
    private final CheckReader reader;

    public JdbcAccount(SnowflakeSettings settings) {
        this(settings, InstantSource.system());
    }

    public JdbcAccount(SnowflakeSettings settings, InstantSource clock) {
        this(settings, clock, MOST_ROWS);
    }

    JdbcAccount(SnowflakeSettings settings, InstantSource clock, int mostRows) {
        session = new Session(settings, clock);
        reader = new CheckReader(settings.reader(), clock);
        listing = new Listing(session, clock, mostRows);
        tokens = new CommitTokens(session);
        history = new HistoryReader(session, clock, mostRows);
        suspensions = new Suspensions(session, mostRows);
        pipelines = new PipelineReader(session, listing, history);
    }

    @Override
    public List<ListedTable> dynamicTables(Scope scope) throws ReadFailure {
        return dynamicTables(scope, Map.of());
    }

    @Override
    public List<ListedTable> dynamicTables(Scope scope, Map<TableName, ListedTable> known) throws ReadFailure {
        ListedTableReader rows = new ListedTableReader();
        return listing.read(scope, row -> {
            ListedTable table = rows.read(row);
            ListedTable before = known.get(table.name());
            return before != null && before.equals(table) ? before : table;
        });
    }

    @Override
    public int statementsPerRead(Scope scope) {
        return listing.statements(scope);
    }

    @Override
    public List<ListedTable> commitTokens(Set<TableName> tables) throws ReadFailure {
        return tokens.read(tables);
    }

    @Override
    public void history(HistoryRequest request, BiConsumer<TableName, Refresh> sink) throws ReadFailure {
        history.read(request, row -> sink.accept(row.table(), new Refresh(row.dataTimestamp(), row.wrote())));
    }

    @Override
    public Map<TableName, String> suspensionReasons(Set<TableName> tables) throws ReadFailure {
        return suspensions.read(tables);
    }

    @Override
    public Map<TableName, PipelineTable> pipelines(Set<TableName> tables) throws ReadFailure {
        return pipelines.read(tables);
    }

    @Override
    public Instant clock() throws ReadFailure {
        return session
                .query("clock", "SELECT CURRENT_TIMESTAMP() AS NOW", row -> Optional.ofNullable(row.time("now")))
                .stream()
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(() -> Row.unreadable("has no time for CURRENT_TIMESTAMP()"))
                .truncatedTo(ChronoUnit.MILLIS);
    }

    @Override
    public List<List<Long>> numbers(String sql, List<String> columns, String subject, CompletionStage<?> unwanted)
            throws ReadFailure {
        return reader.query(sql, subject, unwanted, row -> {
            List<Long> numbers = new ArrayList<>();
            for (String column : columns) {
                numbers.add(Optional.ofNullable(row.count(column))
                        .orElseThrow(() -> Row.unreadable("has no count in its column " + column)));
            }
            return numbers;
        });
    }

    @Override
    public Map<String, String> columns(TableName table, String subject, CompletionStage<?> unwanted)
            throws ReadFailure {
        return TableColumns.byName(reader.query(TableColumns.sql(table), subject, unwanted, TableColumns::read));
    }

    public Inspection inspection() {
        return new Inspection(session, listing, history);
    }

    /** How many statements have been sent, failed ones included. */
    public long statements() {
        return session.statements() + reader.statements();
    }

    /** Ends the session. It waits up to a second for the logout. */
    @Override
    public void close() {
        reader.close();
        session.close();
    }
}
