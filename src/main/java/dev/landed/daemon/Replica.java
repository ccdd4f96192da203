package dev.landed.daemon;

import static java.util.Objects.requireNonNullElse;

import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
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
 * leader  -> standby   another has begun a term, or the lease has run out unrenewed
 * any     -> stopped   on shutdown: a leader drains, then resigns, so that a standby takes over at once
 * </pre>
 */
final class Replica {
    private static final Logger LOG = LoggerFactory.getLogger(Replica.class);
    private static final Duration RENEW_EVERY = Duration.ofSeconds(3);
    private static final Duration STANDBY_POLL = Duration.ofMillis(250);

    private final Store store;
    private final Function<Term, Leadership> lead;
    private final String name = requireNonNullElse(System.getenv("HOSTNAME"), "landed") + ":"
            + ProcessHandle.current().pid();
    private final Loop loop = new Loop("Leading");
    private volatile @Nullable Leadership leadership;
    private final AtomicLong earlierStatements = new AtomicLong();
    private long renewedNanos;
    private boolean announcedStandby;

    Replica(Store store, Function<Term, Leadership> lead) {
        this.store = store;
        this.lead = lead;
    }

    void start() {
        loop.start(this::step);
    }

    /** @param patience how long deliveries in flight may take to end */
    void stop(Duration patience) throws InterruptedException {
        loop.stop(Duration.ofMillis(500));
        Leadership current = leadership;
        if (current == null) {
            return;
        }
        if (!current.drain(patience)) {
            LOG.info("Some deliveries were still in flight. They stay in the store, and will be sent again.");
        }
        current.stop();
        try {
            current.term().resign();
        } catch (StoreFailure | Term.Ended e) {
            LOG.warn("The lease could not be given up, and will run out by itself. {}", e.getMessage());
        }
    }

    boolean leading() {
        return leadership != null;
    }

    /** The statements that this process has sent to Snowflake. */
    long statements() {
        Leadership current = leadership;
        return earlierStatements.get() + (current == null ? 0 : current.statements());
    }

    boolean stuck() {
        Leadership current = leadership;
        return loop.stuck() || (current != null && current.stuck());
    }

    private Instant step() {
        Leadership current = leadership;
        if (current == null) {
            standBy();
        } else if (sinceRenewal().compareTo(RENEW_EVERY) >= 0) {
            renew(current);
        }
        return Instant.now().plus(STANDBY_POLL);
    }

    private void standBy() {
        Optional<Term> term = Term.begin(store, name);
        if (term.isPresent()) {
            LOG.info("This replica ({}) leads.", name);
            renewedNanos = System.nanoTime();
            announcedStandby = false;
            leadership = lead.apply(term.get());
        } else if (!announcedStandby) {
            LOG.info("This replica ({}) is a standby. It answers operators, and takes over if the leader stops.", name);
            announcedStandby = true;
        }
    }

    private void renew(Leadership current) {
        try {
            current.term().renew();
            renewedNanos = System.nanoTime();
        } catch (Term.Ended e) {
            stepDown(current, "another replica has taken the lease");
        } catch (StoreFailure e) {
            if (sinceRenewal().compareTo(Term.LEASE) >= 0) {
                stepDown(current, "its lease could not be renewed");
            }
            throw e;
        }
    }

    private void stepDown(Leadership current, String because) {
        LOG.warn("This replica no longer leads: {}.", because);
        leadership = null;
        earlierStatements.addAndGet(current.statements());
        try {
            current.stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Duration sinceRenewal() {
        return Duration.ofNanos(System.nanoTime() - renewedNanos);
    }
}
