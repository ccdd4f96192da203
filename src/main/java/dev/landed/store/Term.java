package dev.landed.store;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One replica's turn as leader. Its writes are fenced: each checks, inside its transaction, that no later term has
 * begun and that the store still has this version's format. So safety never rests on a clock; the lease only says when another replica may begin one.
 */
public final class Term {
    public static final Duration LEASE = Duration.ofSeconds(15);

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
        if (store.read(tx -> tx.daemon().leader()).isPresent()) {
            return Optional.empty();
        }
        return store.write(tx -> {
            if (tx.daemon().leader().isPresent()) {
                return Optional.empty();
            }
            tx.daemon().sinceLastLeader().ifPresent(tx.timeline()::addAbsence);
            Term term = new Term(store, tx.daemon().beginTerm(replica));
            tx.daemon().extendLease(LEASE);
            return Optional.of(term);
        });
    }

    public void renew() {
        update(tx -> tx.daemon().extendLease(LEASE));
    }

    /** Lets a standby take over without waiting for the lease. */
    public void resign() {
        update(tx -> tx.daemon().release());
    }

    public <T> T read(Function<Tx, T> work) {
        return store.read(tx -> work.apply(fenced(tx)));
    }

    public <T> T write(Function<Tx, T> work) {
        return store.writeUnchecked(tx -> work.apply(fenced(tx)));
    }

    public void update(Consumer<Tx> work) {
        write(tx -> {
            work.accept(tx);
            return true;
        });
    }

    private Tx fenced(Tx tx) {
        if (tx.daemon().checkedTerm() != number) {
            throw new Ended();
        }
        return tx;
    }
}
