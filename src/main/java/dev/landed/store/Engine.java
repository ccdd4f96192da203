package dev.landed.store;

import com.zaxxer.hikari.HikariConfig;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.DefaultStatementBuilder;
import org.jdbi.v3.core.statement.StatementBuilder;

/** What differs between SQLite and PostgreSQL. */
sealed interface Engine extends AutoCloseable permits SqliteEngine, PostgresEngine {

    static Engine of(StoreSettings settings, InstantSource clock) {
        return settings.sqliteFile()
                .<Engine>map(file -> new SqliteEngine(file, clock))
                .orElseGet(() -> new PostgresEngine(settings));
    }

    /** The store in a message, without its secrets. */
    String describe();

    /** Whether several replicas can use it at once. */
    boolean shared();

    /** Keeps other processes out, if the engine cannot be shared. */
    default void claim() {}

    HikariConfig pool(boolean readOnly);

    /** What prepares the statements on a connection from the pool. */
    default StatementBuilder statements(Connection pooled) {
        return new DefaultStatementBuilder();
    }

    /** The values of the migrations' placeholders. */
    Map<String, String> placeholders();

    boolean hasTable(Handle handle, String table);

    /** The names of all tables, Landed's or not. */
    List<String> tables(Handle handle);

    /** Lets the transaction that has begun rest for any time, and read a result of any size piece by piece. */
    default void allowBulkWork(Handle handle) throws SQLException {}

    /** Fails if the store, which does not exist yet, could not be created. */
    default void requireRightToCreate(Handle handle) {}

    /** Begins a transaction that sees one moment of the store. */
    void beginRead(Handle handle);

    /** Begins a transaction once no other is writing. */
    void beginWrite(Handle handle);

    /** Begins a transaction that writes only the lease, beside other writes if the engine allows that. */
    default void beginLeaseWrite(Handle handle) {
        beginWrite(handle);
    }

    /** The bytes that the rows and their indexes take. Space that removed rows have left for new ones does not count. */
    long usedBytes(Handle handle);

    /** Fails a write that has grown the store, if that leaves the disk no room to remove anything. */
    default void requireRoom(Handle handle) {}

    /** How long it may take until new rows can use the space of removed ones. */
    Duration spaceReturnsWithin();

    /** The clock that leases are measured on. */
    Instant now(Handle handle);

    @Override
    void close();
}
