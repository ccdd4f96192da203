package dev.landed.store;

import com.zaxxer.hikari.HikariConfig;
import dev.landed.config.StoreSettings;
import dev.landed.table.Identifiers;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** A database that replicas share. Settings are per transaction, so that they survive a pooler in between. */
final class PostgresEngine implements Engine {
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /**
     * Every query here has its index, but a queue can grow by thousands between two samples of its statistics, and a
     * plan made for the empty table would scan it for each row.
     */
    private static final String SETTINGS = """
            SET LOCAL enable_seqscan = off; SET LOCAL jit = off;
            SET LOCAL idle_in_transaction_session_timeout = '10s'; SET LOCAL lock_timeout = '3s';
            """;

    private static final String WRITE_LOCK = "SELECT pg_advisory_xact_lock('daemon_state'::regclass::oid::bigint)";

    /** The same lock: a table keeps its oid when it is renamed. */
    private static final String MIGRATION_LOCK =
            "SELECT pg_advisory_xact_lock(coalesce(to_regclass('daemon_state'), to_regclass('daemon'))::oid::bigint)";

    /** A replica frozen in the middle of a message is not idle, so the timeout above does not free its lock. */
    private static final String END_FROZEN_WRITER = """
            SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'advisory' AND granted AND classid = 0 AND objid = 'daemon_state'::regclass
              AND datname = current_database() AND application_name = 'landed'
              AND wait_event_type = 'Client' AND state_change < now() - interval '10 seconds'
            """;

    private final StoreSettings settings;

    PostgresEngine(StoreSettings settings) {
        this.settings = settings;
    }

    @Override
    public String describe() {
        return "The PostgreSQL store";
    }

    @Override
    public boolean claim() {
        return false;
    }

    @Override
    public HikariConfig pool(boolean readOnly) {
        HikariConfig pool = new HikariConfig();
        pool.setDriverClassName("org.postgresql.Driver");
        pool.setJdbcUrl(settings.url().reveal());
        pool.setUsername(settings.user());
        pool.setPassword(
                settings.password() == null ? null : settings.password().reveal());
        pool.setMaximumPoolSize(6);
        pool.addDataSourceProperty("ApplicationName", "landed");
        pool.addDataSourceProperty("connectTimeout", "5");
        pool.addDataSourceProperty("socketTimeout", "30");
        pool.addDataSourceProperty("tcpKeepAlive", "true");
        pool.addDataSourceProperty("logServerErrorDetail", "false");
        if (settings.schema() != null) {
            pool.addDataSourceProperty("currentSchema", Identifiers.quoted(settings.schema()));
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
        handle.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; " + SETTINGS);
    }

    @Override
    public void beginWrite(Handle handle) {
        try {
            handle.execute("BEGIN ISOLATION LEVEL READ COMMITTED; " + SETTINGS + WRITE_LOCK);
        } catch (JdbiException e) {
            if (e.getCause() instanceof SQLException sql && LOCK_NOT_AVAILABLE.equals(sql.getSQLState())) {
                handle.execute("ROLLBACK");
                handle.execute(END_FROZEN_WRITER);
            }
            throw e;
        }
    }

    @Override
    public Instant now(Handle handle) {
        return Instant.ofEpochMilli(handle.select("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")
                .mapTo(long.class)
                .one());
    }

    @Override
    public void close() {}
}
