package dev.landed.daemon;

import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process's part in leading.
 *
 * <pre>
 * standby -> leader    no lease is running, and this replica begins a term
 * leader  -> standby   another has begun a term, or the store has refused renewals for the longest lease
 * any     -> stopped   on shutdown: a leader drains, then resigns, so that a standby takes over at once
 * </pre>
 */
final class Replica {
    private static final Logger LOG = LoggerFactory.getLogger(Replica.class);
    private static final int RENEWALS_PER_LEASE = 5;
    private static final Duration STEP_EVERY = Duration.ofMillis(250);

    private final Store store;
    private final String name;
    private final InstantSource clock;
    private final Function<Term, LeaderWork> lead;
    private final Loop loop;
    private final AtomicLong earlierStatements = new AtomicLong();
    private volatile @Nullable Lead current;
    private boolean announcedStandby;

    private record Lead(Term term, LeaderWork work, Instant renewed) {}

    Replica(Store store, String name, InstantSource clock, Function<Term, LeaderWork> lead) {
        this.store = store;
        this.name = name;
        this.clock = clock;
        this.lead = lead;
        loop = new Loop("Leading", clock);
    }

    void start() {
        loop.start(this::step);
    }

    /** @param timeout how long deliveries in flight may take to end */
    void stop(Duration timeout) throws InterruptedException {
        loop.stop(Duration.ofMillis(500));
        Lead last = current;
        if (last == null) {
            return;
        }
        if (!last.work().drain(timeout)) {
            LOG.info("Some deliveries were still in flight. They stay in the store, and will be sent again.");
        }
        last.work().stop();
        try {
            last.term().resign();
        } catch (StoreFailure | Term.Ended e) {
            LOG.warn("The lease could not be given up, and will run out by itself. {}", e.getMessage());
        }
    }

    /** Whether it holds a lease that is still running. A leader that is cut off from the store soon does not. */
    boolean leading() {
        Lead now = current;
        return now != null && sinceRenewal(now).compareTo(now.term().lease()) < 0;
    }

    /** The statements that this process has sent to Snowflake. */
    long statements() {
        Lead now = current;
        return earlierStatements.get() + (now == null ? 0 : now.work().statements());
    }

    boolean stuck() {
        Lead now = current;
        return loop.stuck() || (now != null && now.work().stuck());
    }

    /** Takes the lease or renews it, whichever is due, and says when to come back. */
    Instant step() {
        Lead now = current;
        if (now == null) {
            standBy();
        } else if (sinceRenewal(now).compareTo(now.term().lease().dividedBy(RENEWALS_PER_LEASE)) >= 0) {
            renew(now);
        }
        return clock.instant().plus(STEP_EVERY);
    }

    private void standBy() {
        Optional<Term> term = Term.begin(store, name);
        if (term.isPresent()) {
            LOG.info("This replica ({}) leads.", name);
            announcedStandby = false;
            Instant began = clock.instant();
            current = new Lead(term.get(), lead.apply(term.get()), began);
            return;
        }
        if (!announcedStandby) {
            LOG.info("This replica ({}) is a standby. It answers operators, and takes over if the leader stops.", name);
            announcedStandby = true;
        }
        store.retryFailedWrite();
    }

    private void renew(Lead held) {
        try {
            held.term().renew();
            current = new Lead(held.term(), held.work(), clock.instant());
        } catch (Term.Ended e) {
            stepDown(held, "another replica has taken the lease");
        } catch (StoreFailure e) {
            // The term's fence keeps it safe to wait past a short lease, and what the leader has learned is kept.
            if (sinceRenewal(held).compareTo(Term.LEASE) >= 0) {
                stepDown(held, "its lease could not be renewed");
            }
            throw e;
        }
    }

    private void stepDown(Lead held, String because) {
        LOG.warn("This replica no longer leads: {}.", because);
        current = null;
        earlierStatements.addAndGet(held.work().statements());
        try {
            held.work().stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Never negative, so that a clock that is set back brings a renewal forward and does not put it off. */
    private Duration sinceRenewal(Lead held) {
        return Duration.between(held.renewed(), clock.instant()).abs();
    }
}
