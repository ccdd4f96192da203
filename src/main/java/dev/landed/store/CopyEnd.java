package dev.landed.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** The source or the target of a copy. Unlike a {@link Store}, it writes nothing as it opens, and its transactions may be long. */
final class CopyEnd implements AutoCloseable {
    /** One for the copy, and one to look beside it. Flyway needs two as well. */
    private static final int CONNECTIONS = 2;

    private final Engine engine;
    private final @Nullable String schema;
    private final HikariDataSource pool;
    private final Jdbi jdbi;

    private CopyEnd(Engine engine, StoreSettings settings, boolean readOnly) {
        this.engine = engine;
        schema = settings.schema();
        engine.claim();
        HikariConfig config = engine.pool(readOnly);
        config.setMaximumPoolSize(CONNECTIONS);
        try {
            pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw StoreFailure.of(engine.describe(), e);
        }
        jdbi = Jdbi.create(pool);
    }

    static CopyEnd open(StoreSettings settings, boolean readOnly) {
        Engine engine = Engine.of(settings, Clock.systemUTC());
        try {
            return new CopyEnd(engine, settings, readOnly);
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
    }

    Engine engine() {
        return engine;
    }

    void migrate() {
        Migrations.apply(engine, pool, schema);
    }

    /** The tables that hold the store's state. Flyway's own describes the database that it is in. */
    List<String> tables(Handle handle) {
        return engine.tables(handle).stream()
                .filter(table -> !table.equals(Migrations.HISTORY))
                .toList();
    }

    <T> T read(HandleCallback<T, SQLException> work) {
        return transaction(false, work);
    }

    <T> T write(HandleCallback<T, SQLException> work) {
        return transaction(true, work);
    }

    StoreFailure failure(Exception cause) {
        return StoreFailure.of(engine.describe(), cause);
    }

    /** A transaction that fails is left open, and ends with its connection in {@link #close}. */
    private <T> T transaction(boolean write, HandleCallback<T, SQLException> work) {
        try (Handle handle = jdbi.open()) {
            if (write) {
                engine.beginWrite(handle);
            } else {
                engine.beginRead(handle);
            }
            engine.allowBulkWork(handle);
            T result = work.withHandle(handle);
            handle.execute("COMMIT");
            return result;
        } catch (JdbiException | SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        pool.close();
        engine.close();
    }
}
