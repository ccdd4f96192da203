package dev.landed.store;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Handles;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.PGProperty;

/** A database that replicas share. Settings are per transaction, so that they survive a pooler in between. */
final class PostgresEngine implements Engine {
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /**
     * Every query here has its index, but a queue can grow by thousands between two samples of its statistics, and a
     * plan made for the empty table would scan it for each row. A search path of null is the database's own.
     */
    private static final String SETTINGS = """
            SET LOCAL enable_seqscan = off; SET LOCAL jit = off;
            SET LOCAL idle_in_transaction_session_timeout = '10s'; SET LOCAL lock_timeout = '3s';
            SELECT set_config('search_path', CAST(? AS TEXT), true)
            """;

    private static final String BEGIN_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; " + SETTINGS;
    private static final String BEGIN_WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED; " + SETTINGS;

    private static final String WRITE_LOCK = "SELECT pg_advisory_xact_lock('daemon_state'::regclass::oid::bigint)";

    /** The same lock, under either name: a table keeps its oid when it is renamed. */
    private static final String MIGRATION_LOCK = """
            SELECT pg_advisory_xact_lock(pg_class.oid::bigint) FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
            WHERE nspname = current_schema() AND relname IN ('daemon', 'daemon_state')
            """;

    /** A replica frozen in the middle of a message is not idle, so the timeout above does not free its lock. */
    private static final String END_FROZEN_WRITER = """
            SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'advisory' AND granted AND classid = 0 AND objid = 'daemon_state'::regclass
              AND datname = current_database() AND application_name = 'landed'
              AND wait_event_type = 'Client' AND state_change < now() - interval '10 seconds'
            """;

    private static final String TABLES = """
            SELECT oid::regclass::text AS name, pg_relation_size(oid) AS bytes, (SELECT count(*) FROM pg_index
                WHERE indrelid = pg_class.oid AND indpred IS NULL) AS indexes
            FROM pg_class WHERE relkind = 'r' AND (relnamespace, relowner) =
                (SELECT relnamespace, relowner FROM pg_class WHERE oid = 'events'::regclass)
            """;

    private static final double BYTES_SAMPLED = 16 << 20;
    private static final int BYTES_PER_INDEX_ENTRY = 50;

    private final StoreSettings settings;

    PostgresEngine(StoreSettings settings) {
        this.settings = settings;
    }

    @Override
    public String describe() {
        return "The PostgreSQL store";
    }

    @Override
    public boolean shared() {
        return true;
    }

    @Override
    public HikariConfig pool(boolean readOnly) {
        HikariConfig pool = new HikariConfig();
        pool.setDriverClassName("org.postgresql.Driver");
        pool.setJdbcUrl(settings.url().reveal());
        pool.setUsername(settings.user());
        pool.setPassword(
                settings.password() == null ? null : settings.password().reveal());
        pool.addDataSourceProperty("ApplicationName", "landed");
        pool.addDataSourceProperty("connectTimeout", "5");
        pool.addDataSourceProperty("socketTimeout", "30");
        pool.addDataSourceProperty("tcpKeepAlive", "true");
        pool.addDataSourceProperty("logServerErrorDetail", "false");
        if (behindPooler(pool)) {
            // A named statement lives in one server session, and the next transaction may get another.
            pool.addDataSourceProperty("prepareThreshold", "0");
        }
        return pool;
    }

    @Override
    public Map<String, String> placeholders() {
        return Map.of("long", "BIGINT", "name", "TEXT COLLATE \"C\"", "wait_for_writers", MIGRATION_LOCK);
    }

    @Override
    public boolean hasTable(Handle handle, String table) {
        return handle.select("SELECT to_regclass(?) IS NOT NULL", table)
                .mapTo(boolean.class)
                .one();
    }

    @Override
    public List<String> tables(Handle handle) {
        return handle.select("SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY tablename")
                .mapTo(String.class)
                .list();
    }

    /** The driver holds a whole result in memory unless auto-commit is off. The pool turns it on again. */
    @Override
    public void allowBulkWork(Handle handle) throws SQLException {
        handle.execute("SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL enable_seqscan = on");
        handle.getConfig(Handles.class).setForceEndTransactions(false);
        handle.getConnection().setAutoCommit(false);
    }

    /** Flyway would try again for half a minute, and then not say what to grant. */
    @Override
    public void requireRightToCreate(Handle handle) {
        boolean allowed = handle.createQuery("""
                        SELECT coalesce(
                            (SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = coalesce(:name, current_schema())),
                            CAST(:name AS TEXT) IS NOT NULL AND has_database_privilege(current_database(), 'CREATE'))
                        """)
                .bind("name", settings.schema())
                .mapTo(boolean.class)
                .one();
        if (!allowed) {
            throw new StoreFailure(
                    describe()
                            + " cannot be set up, since its user may not create tables there. Make that user the owner of the database, or of the schema in store.schema.");
        }
    }

    @Override
    public void beginRead(Handle handle) {
        Sql.execute(handle, BEGIN_READ, searchPath());
    }

    @Override
    public void beginWrite(Handle handle) {
        try {
            Sql.execute(handle, BEGIN_WRITE + "; " + WRITE_LOCK, searchPath());
        } catch (JdbiException e) {
            if (e.getCause() instanceof SQLException sql && LOCK_NOT_AVAILABLE.equals(sql.getSQLState())) {
                handle.execute("ROLLBACK");
                Sql.execute(handle, BEGIN_WRITE + "; " + END_FROZEN_WRITER, searchPath());
            }
            throw e;
        }
    }

    @Override
    public void beginLeaseWrite(Handle handle) {
        Sql.execute(handle, BEGIN_WRITE, searchPath());
    }

    /** A delete makes no file smaller, and the statistics trail it, so this weighs a sample of each table's rows. */
    @Override
    public long usedBytes(Handle handle) {
        record Table(String name, long bytes, int indexes) {}
        long used = 0;
        for (Table table : handle.select(TABLES)
                .map((row, context) -> new Table(row.getString("name"), row.getLong("bytes"), row.getInt("indexes")))
                .list()) {
            double share = Math.min(1, BYTES_SAMPLED / (double) Math.max(1, table.bytes()));
            long sampled = handle.select(
                            "SELECT coalesce(sum(pg_column_size(sample.*) + ?), 0) FROM " + table.name()
                                    + " AS sample TABLESAMPLE SYSTEM (CAST(? AS REAL)) REPEATABLE (0)",
                            table.indexes() * BYTES_PER_INDEX_ENTRY,
                            100 * share)
                    .mapTo(long.class)
                    .one();
            used += Math.round((double) sampled / share);
        }
        return used;
    }

    /** Autovacuum has to come by first. */
    @Override
    public Duration spaceReturnsWithin() {
        return Duration.ofHours(1);
    }

    @Override
    public Instant now(Handle handle) {
        return Instant.ofEpochMilli(handle.select("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")
                .mapTo(long.class)
                .one());
    }

    @Override
    public void close() {}

    private @Nullable Object[] searchPath() {
        return Sql.row(settings.schema() == null ? null : '"' + settings.schema() + '"');
    }

    /** A pooler such as PgBouncer greets its clients with a process id of its own making, which is not the server's. */
    private boolean behindPooler(HikariConfig pool) {
        Properties properties = new Properties();
        properties.putAll(pool.getDataSourceProperties());
        PGProperty.USER.set(properties, pool.getUsername());
        PGProperty.PASSWORD.set(properties, pool.getPassword());
        try (Connection connection = requireNonNull(new Driver().connect(pool.getJdbcUrl(), properties));
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT pg_backend_pid()")) {
            row.next();
            return row.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
        } catch (SQLException e) {
            throw StoreFailure.of(describe(), e);
        }
    }
}
