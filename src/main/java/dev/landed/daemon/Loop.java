package dev.landed.daemon;

import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that takes one step after another. Nothing that a step throws ends it. */
final class Loop {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    private static final Duration LONGEST_SLEEP = Duration.ofMinutes(1);

    /** Far beyond any timeout that a step can meet. */
    private static final Duration STUCK_AFTER = Duration.ofMinutes(5);

    private final String job;
    private final InstantSource clock;
    private final Semaphore wakings = new Semaphore(0);
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean stopping;
    private volatile @Nullable Instant stepBegan;
    private volatile @Nullable String failure;

    /** @param job a noun for the log, such as "Watching" */
    Loop(String job, InstantSource clock) {
        this.clock = clock;
        this.job = job;
    }

    /** Starts the thread. A step says when it wants the next. */
    void start(Supplier<Instant> step) {
        start(step, () -> {});
    }

    /** @param atEnd runs on the thread after its last step, however late that ends */
    void start(Supplier<Instant> step, Runnable atEnd) {
        Thread thread = new Thread(
                () -> run(step, atEnd), "landed-" + job.toLowerCase(Locale.ROOT).replace(' ', '-'));
        thread.setDaemon(true);
        thread.start();
    }

    void wake() {
        wakings.release();
    }

    /** Asks the thread to end after its present step, and says whether it did so in time. */
    boolean stop(Duration timeout) throws InterruptedException {
        stopping = true;
        wake();
        return ended.await(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Whether its last step threw. */
    boolean failing() {
        return failure != null;
    }

    boolean stuck() {
        Instant began = stepBegan;
        return !stopping && began != null && clock.instant().isAfter(began.plus(STUCK_AFTER));
    }

    private void run(Supplier<Instant> step, Runnable atEnd) {
        try {
            while (!stopping) {
                wakings.drainPermits();
                Duration sleep = take(step);
                if (!stopping) {
                    wakings.tryAcquire(sleep.toNanos(), TimeUnit.NANOSECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            atEnd.run();
            ended.countDown();
        }
    }

    /** Takes one step, and says how long to sleep before the next. */
    Duration take(Supplier<Instant> step) {
        stepBegan = clock.instant();
        try {
            Instant next = step.get();
            if (failure != null) {
                LOG.info("{} has resumed.", job);
                failure = null;
            }
            Instant now = clock.instant();
            return next.isAfter(now)
                    ? Collections.min(List.of(Duration.between(now, next), LONGEST_SLEEP))
                    : Duration.ZERO;
        } catch (Term.Ended e) {
            // The replica finds out at its next renewal, and stops this loop.
            return AFTER_FAILURE;
        } catch (RuntimeException | Error e) {
            report(e);
            return AFTER_FAILURE;
        } finally {
            stepBegan = null;
        }
    }

    private void report(Throwable thrown) {
        if (stopping || thrown.toString().equals(failure)) {
            return;
        }
        failure = thrown.toString();
        if (thrown instanceof StoreFailure) {
            LOG.error("{} waits for the store, and loses nothing meanwhile. {}", job, thrown.getMessage());
        } else {
            LOG.error("{} failed in a way that Landed does not expect, and is being tried again.", job, thrown);
        }
    }
}
