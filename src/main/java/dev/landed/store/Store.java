package dev.landed.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/**
 * The database, as transactions. Any method may throw a {@link StoreFailure}.
 *
 * <p>Writes happen one at a time, across replicas too. So both engines behave alike, positions are committed in their
 * order, and whatever a write has read still holds when it commits.
 *
 * <p>The pool has a share of connections for each kind of work: operators' reads, the daemon's own reads, the one write
 * and the lease. So no number of API clients can keep the leader waiting for a connection.
 */
public final class Store implements AutoCloseable {
    static final int READS_PER_SHARE = 3;

    private static final int CONNECTIONS = 2 * READS_PER_SHARE + 2;
    private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(10);

    private final Engine engine;
    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final ReentrantLock writer = new ReentrantLock(true);
    private final Semaphore operatorReads = new Semaphore(READS_PER_SHARE, true);
    private final Semaphore operatorReadsBesideAWrite = new Semaphore(1, true);
    private final Semaphore daemonReads = new Semaphore(READS_PER_SHARE, true);
    private final List<Consumer<WriteSummary>> listeners = new CopyOnWriteArrayList<>();
    private final Set<StoredRow.Damaged> damaged = ConcurrentHashMap.newKeySet();
    private final DiskSpace disk;
    private final WriteFailures failures;

    private Store(Engine engine, boolean readOnly, InstantSource clock) {
        failures = new WriteFailures(clock);
        HikariConfig config = engine.pool(readOnly);
        config.setPoolName("store");
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(3_000);
        config.setValidationTimeout(1_000);
        try {
            pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw StoreFailure.of(engine.describe(), e);
        }
        this.engine = engine;
        disk = new DiskSpace(engine);
        jdbi = Jdbi.create(pool).setStatementBuilderFactory(engine::statements);
    }

    /** Opens the account's store, creating or migrating it first if need be. */
    public static Store open(StoreSettings settings, String account, InstantSource clock) {
        Engine engine = Engine.of(settings, clock);
        Store store = null;
        try {
            engine.claim();
            store = new Store(engine, false, clock);
            store.prepare(account, settings.schema());
            return store;
        } catch (RuntimeException e) {
            if (store != null) {
                store.pool.close();
            }
            engine.close();
            throw e;
        }
    }

    /** Opens a store for reading alone, beside any daemon. Empty if a daemon has yet to create or migrate it. */
    public static Optional<Store> inspect(StoreSettings settings, String account) {
        if (settings.sqliteFile().filter(Files::notExists).isPresent()) {
            return Optional.empty();
        }
        Store store = new Store(Engine.of(settings, Clock.systemUTC()), true, Clock.systemUTC());
        boolean current = false;
        try {
            current = store.format(account) == Migrations.FORMAT;
            return current ? Optional.of(store) : Optional.empty();
        } finally {
            if (!current) {
                store.close();
            }
        }
    }

    /** Reads for an operator or another client. When many ask at once, they wait for each other. Beside a write they go one at a time, which leaves the processor to a burst of events. */
    public <T> T read(Function<Tx, T> work) {
        Supplier<T> read = () -> transaction(engine::beginRead, work, new WriteSummary());
        return inTurn(operatorReads, () -> writer.isLocked() ? inTurn(operatorReadsBesideAWrite, read) : read.get());
    }

    /** Reads for one of the daemon's own loops, which never wait for a client. */
    public <T> T readForDaemon(Function<Tx, T> work) {
        return inTurn(daemonReads, () -> transaction(engine::beginRead, work, new WriteSummary()));
    }

    /** Writes whoever leads. The leader's own work goes through its {@link Term}. */
    public <T> T write(Function<Tx, T> work) {
        return writeUnchecked(tx -> {
            tx.daemon().checkedTerm();
            return work.apply(tx);
        });
    }

    /** For work that begins by checking the format itself. */
    <T> T writeUnchecked(Function<Tx, T> work) {
        return writeInTurn(false, work);
    }

    /** Writes the lease alone. Where a standby could take it, this does not wait for the other writes. */
    <T> T writeLease(Function<Tx, T> work) {
        return engine.shared() ? recordedWrite(true, engine::beginLeaseWrite, work) : writeInTurn(true, work);
    }

    public void update(Consumer<Tx> work) {
        write(tx -> {
            work.accept(tx);
            return true;
        });
    }

    /** Tells a listener of this replica's new events and changed runs, on the writer's thread. Running the result ends that. */
    public Runnable onCommit(Consumer<WriteSummary> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** Why this replica's last write failed, if it did. */
    public Optional<String> writeFailure() {
        return failures.message();
    }

    /** Tries a write if the last one failed. A standby may make no other, and would report that failure for ever. */
    public void retryFailedWrite() {
        if (writeFailure().isPresent()) {
            update(tx -> tx.daemon().touch());
        }
    }

    Set<StoredRow.Damaged> damagedRows() {
        return damaged;
    }

    public DiskSpace disk() {
        return disk;
    }

    boolean shared() {
        return engine.shared();
    }

    @Override
    public void close() {
        pool.close();
        engine.close();
    }

    private void prepare(String account, @Nullable String schema) {
        boolean alone = !engine.shared();
        if (format(account) < Migrations.FORMAT) {
            Migrations.apply(engine, pool, schema);
        }
        if (alone || read(tx -> tx.daemon().unowned())) {
            update(tx -> {
                tx.daemon().own(account);
                if (alone) {
                    tx.daemon().release();
                }
            });
        }
    }

    private int format(String account) {
        return read(tx -> Migrations.format(engine, tx.handle(), account));
    }

    private <T> T inTurn(Semaphore share, Supplier<T> read) {
        try {
            if (!share.tryAcquire(WAIT_FOR_TURN.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new StoreFailure(engine.describe() + " is busy with other reads. Try again in a moment.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreFailure(engine.describe() + " was not read, since the reader was told to stop.");
        }
        try {
            return read.get();
        } finally {
            share.release();
        }
    }

    private <T> T writeInTurn(boolean lease, Function<Tx, T> work) {
        writer.lock();
        try {
            return recordedWrite(lease, engine::beginWrite, work);
        } finally {
            writer.unlock();
        }
    }

    private <T> T recordedWrite(boolean lease, Consumer<Handle> begin, Function<Tx, T> work) {
        WriteSummary written = new WriteSummary();
        try {
            T result = transaction(begin, work, written);
            failures.succeeded(written, lease);
            return result;
        } catch (StoreFailure e) {
            failures.failed(e, lease);
            if (e.isDiskFull()) {
                disk.noteFilledUp();
            }
            throw e;
        }
    }

    /** In plain SQL, since SQLite rolls back by itself on a full disk and its driver then loses track. */
    private <T> T transaction(Consumer<Handle> begin, Function<Tx, T> work, WriteSummary written) {
        try (Handle handle = jdbi.open()) {
            boolean committed = false;
            try {
                begin.accept(handle);
                T result = work.apply(new Tx(engine, handle, written, damaged));
                if (written.needsRoom()) {
                    engine.requireRoom(handle);
                }
                Sql.execute(handle, "COMMIT");
                committed = true;
                if (!written.empty()) {
                    listeners.forEach(listener -> listener.accept(written));
                }
                return result;
            } finally {
                if (!committed) {
                    rollBack(handle);
                }
            }
        } catch (JdbiException e) {
            throw StoreFailure.of(engine.describe(), e);
        }
    }

    private static void rollBack(Handle handle) {
        try {
            handle.execute("ROLLBACK");
        } catch (JdbiException alreadyOver) {
            // The transaction or its connection has ended, and the failure that ended it is the one to report.
        }
    }
}
