package dev.landed.store;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementBuilder;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;

/** A file that one daemon owns. */
final class SqliteEngine implements Engine {
    private static final int MOST_LINKS = 40;

    /** A delete is written to the log first, so a disk with no room at all could never be freed. */
    private static final long DISK_KEPT_FREE = 64 << 20;

    private final Path file;
    private final InstantSource clock;
    private final Map<SQLiteConnection, KeptStatements> statements = new ConcurrentHashMap<>();
    private @Nullable FileChannel lock;

    SqliteEngine(Path file, InstantSource clock) {
        this.file = file;
        this.clock = clock;
    }

    @Override
    public String describe() {
        return "The store at " + file;
    }

    @Override
    public boolean shared() {
        return false;
    }

    /** The operating system lets go of the lock however the process ends, so a restart never waits. */
    @Override
    public void claim() {
        try {
            Files.createDirectories(folder());
            lock = FileChannel.open(
                    Path.of(behindLinks() + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw inUse();
            }
        } catch (OverlappingFileLockException e) {
            throw inUse();
        } catch (IOException e) {
            throw new StoreFailure(
                    describe() + " cannot be opened for writing (" + e + "). Point store.url at a writable folder.");
        }
    }

    @Override
    public HikariConfig pool(boolean readOnly) {
        SqliteLibrary.load();
        HikariConfig pool = new HikariConfig();
        pool.setDriverClassName("org.sqlite.JDBC");
        // As a URI, so that a ? or a % in the path is no option.
        pool.setJdbcUrl(StoreSettings.SQLITE + file.toUri() + (readOnly ? "?mode=ro" : ""));
        pool.addDataSourceProperty("busy_timeout", "10000");
        pool.addDataSourceProperty("jdbc.get_generated_keys", "false");
        // The container's file system may be read-only, with no folder for temporary files.
        pool.addDataSourceProperty("temp_store", "MEMORY");
        if (!readOnly) {
            pool.addDataSourceProperty("journal_mode", "WAL");
            pool.addDataSourceProperty("synchronous", "FULL");
            pool.addDataSourceProperty("journal_size_limit", Integer.toString(64 << 20));
        }
        return pool;
    }

    @Override
    public StatementBuilder statements(Connection pooled) {
        try {
            SQLiteConnection own = pooled.unwrap(SQLiteConnection.class);
            KeptStatements known = statements.get(own);
            if (known == null) {
                // The pool replaces its connections now and then.
                statements.values().removeIf(KeptStatements::closed);
            }
            return known != null ? known : statements.computeIfAbsent(own, KeptStatements::new);
        } catch (SQLException e) {
            throw StoreFailure.of(describe(), e);
        }
    }

    @Override
    public Map<String, String> placeholders() {
        return Map.of("long", "INTEGER", "name", "TEXT", "wait_for_writers", "SELECT 1");
    }

    @Override
    public boolean hasTable(Handle handle, String table) {
        return handle.select("SELECT count(*) > 0 FROM sqlite_master WHERE name = ?", table)
                .mapTo(boolean.class)
                .one();
    }

    @Override
    public List<String> tables(Handle handle) {
        return handle.select(
                        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name")
                .mapTo(String.class)
                .list();
    }

    @Override
    public void beginRead(Handle handle) {
        Sql.execute(handle, "BEGIN");
    }

    @Override
    public void beginWrite(Handle handle) {
        Sql.execute(handle, "BEGIN IMMEDIATE");
    }

    @Override
    public long usedBytes(Handle handle) {
        return (pragma(handle, "page_count") - pragma(handle, "freelist_count")) * pragma(handle, "page_size");
    }

    @Override
    public void requireRoom(Handle handle) {
        // With a free page left, the write has not grown the file.
        if (pragma(handle, "freelist_count") > 0) {
            return;
        }
        File onDisk = file.toFile();
        long growth = usedBytes(handle) - onDisk.length();
        // A file system that does not tell its size gives 0.
        long total = onDisk.getTotalSpace();
        if (growth > 0 && total > 0 && onDisk.getUsableSpace() - growth < Math.min(DISK_KEPT_FREE, total / 4)) {
            throw StoreFailure.diskFull(describe() + " cannot grow, since its disk is almost full.");
        }
    }

    @Override
    public Duration spaceReturnsWithin() {
        return Duration.ofSeconds(10);
    }

    @Override
    public Instant now(Handle handle) {
        return clock.instant();
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long pragma(Handle handle, String name) {
        return handle.select("PRAGMA " + name).mapTo(long.class).one();
    }

    /** Every name of a store must lead to one lock. {@code toRealPath} will not do, as the file may not exist yet. */
    private Path behindLinks() throws IOException {
        Path target = file;
        for (int links = 0; links < MOST_LINKS && Files.isSymbolicLink(target); links++) {
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private Path folder() {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    private StoreFailure inUse() {
        return new StoreFailure(
                describe() + " is in use by another daemon. Stop that one, or use PostgreSQL to run replicas.");
    }
}
