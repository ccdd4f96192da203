package dev.landed.snowflake;

import dev.landed.config.SnowflakeSettings;
import dev.landed.table.ListedTable;
import dev.landed.table.PipelineTable;
import dev.landed.table.Refresh;
import dev.landed.table.TableName;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

    public JdbcAccount(SnowflakeSettings settings) {
        this(settings, InstantSource.system());
    }

    public JdbcAccount(SnowflakeSettings settings, InstantSource clock) {
        this(settings, clock, MOST_ROWS);
    }

    JdbcAccount(SnowflakeSettings settings, InstantSource clock, int mostRows) {
        session = new Session(settings, clock);
        listing = new Listing(session, clock, mostRows);
        tokens = new CommitTokens(session);
        history = new HistoryReader(session, clock, mostRows);
        suspensions = new Suspensions(session, mostRows);
        pipelines = new PipelineReader(session, listing, history);
    }

    @Override
    public List<ListedTable> dynamicTables(Scope scope) throws ReadFailure {
        return listing.read(scope, new ListedTableReader());
    }

    @Override
    public List<ListedTable> commitTokens(Set<TableName> tables) throws ReadFailure {
        return tokens.read(tables);
    }

    @Override
    public Map<TableName, List<Refresh>> history(Map<TableName, Instant> after) throws ReadFailure {
        return history.read(after);
    }

    @Override
    public Map<TableName, String> suspensionReasons(Set<TableName> tables) throws ReadFailure {
        return suspensions.read(tables);
    }

    @Override
    public Map<TableName, PipelineTable> pipelines(Set<TableName> tables) throws ReadFailure {
        return pipelines.read(tables);
    }

    public Inspection inspection() {
        return new Inspection(session, listing, history);
    }

    /** How many statements have been sent, failed ones included. */
    public long statements() {
        return session.statements();
    }

    /** Ends the session. It waits no more than a second for Snowflake to agree. */
    @Override
    public void close() {
        session.close();
    }
}
