package dev.landed.store;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One replica's turn as leader. Its writes are fenced: each checks, inside its transaction, that no later term has
 * begun and that the store still has this version's format. So safety never rests on a clock; the lease only says when another replica may begin one.
 */
public final class Term {
    /** The longest that a lease runs. That is on SQLite, where no standby waits and a renewal queues with the writes. */
    public static final Duration LEASE = Duration.ofSeconds(15);

    /** A standby waits this long, at most, for a leader that was killed, and is polling about a second later. */
    private static final Duration SHARED_LEASE = Duration.ofMillis(4_500);

    private final Store store;
    private final long number;

    /** Another replica leads now, and the write was not made. */
    public static final class Ended extends RuntimeException {
        private static final long serialVersionUID = 1;

        Ended() {
            super("Another replica has taken the lease");
        }
    }

    private Term(Store store, long number) {
        this.store = store;
        this.number = number;
    }

    /** Begins a term, unless a lease is still running. */
    public static Optional<Term> begin(Store store, String replica) {
        // Looking first keeps a standby away from the write lock.
        if (store.readForDaemon(tx -> tx.daemon().leader()).isPresent()) {
            return Optional.empty();
        }
        return store.write(tx -> {
            Optional<Timeline.Absence> absence = tx.daemon().sinceLastLeader();
            if (!tx.daemon().beginTerm(replica, lease(store.shared()))) {
                return Optional.empty();
            }
            absence.ifPresent(tx.timeline()::addAbsence);
            return Optional.of(new Term(store, tx.daemon().checkedTerm()));
        });
    }

    /** How long the lease runs after each renewal. */
    public Duration lease() {
        return lease(store.shared());
    }

    /** The same for any replica, by whether others can share its store. */
    public static Duration lease(boolean shared) {
        return shared ? SHARED_LEASE : LEASE;
    }

    public void renew() {
        Optional<Timeline.Absence> lapse = store.writeLease(tx -> {
            Optional<Timeline.Absence> since = tx.daemon().sinceRenewal();
            tx.daemon().extendLease(number, lease());
            fenced(tx);
            return since;
        });
        // A leader that was frozen, or whose machine slept, goes on in the same term if nobody took over.
        lapse.filter(since -> since.length().compareTo(LEASE) > 0)
                .ifPresent(since -> update(tx -> tx.timeline().addAbsence(since)));
    }

    /** Lets a standby take over without waiting for the lease. */
    public void resign() {
        update(tx -> tx.daemon().release());
    }

    /** See {@link Store#onCommit}. */
    public Runnable onCommit(Consumer<WriteSummary> listener) {
        return store.onCommit(listener);
    }

    public <T> T read(Function<Tx, T> work) {
        return store.readForDaemon(tx -> work.apply(fenced(tx)));
    }

    public <T> T write(Function<Tx, T> work) {
        return store.writeUnchecked(tx -> work.apply(fenced(tx)));
    }

    /** Whether this term still leads, and neither the last write nor one made now has failed. */
    public boolean canWrite() {
        if (store.writeFailure().isPresent()) {
            return false;
        }
        try {
            update(tx -> tx.daemon().touch());
            return true;
        } catch (StoreFailure | Ended e) {
            return false;
        }
    }

    public void update(Consumer<Tx> work) {
        write(tx -> {
            work.accept(tx);
            return true;
        });
    }

    /** The rows that this replica has failed to read. Whoever deals with one removes it. */
    public Set<StoredRow.Damaged> damagedRows() {
        return store.damagedRows();
    }

    public DiskSpace disk() {
        return store.disk();
    }

    private Tx fenced(Tx tx) {
        if (tx.daemon().checkedTerm() != number) {
            throw new Ended();
        }
        return tx;
    }
}
