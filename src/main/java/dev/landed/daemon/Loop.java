package dev.landed.daemon;

import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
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
    private final Semaphore wakings = new Semaphore(0);
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean stopping;
    private volatile long lastStepNanos = System.nanoTime();
    private @Nullable String failure;

    /** @param job a noun for the log, such as "Watching" */
    Loop(String job) {
        this.job = job;
    }

    /** Starts the thread. A step says when it wants the next. */
    void start(Supplier<Instant> step) {
        Thread thread = new Thread(() -> run(step), "landed-" + job.toLowerCase(Locale.ROOT));
        thread.setDaemon(true);
        thread.start();
    }

    void wake() {
        wakings.release();
    }

    /** Asks the thread to end after its present step, and says whether it did so in time. */
    boolean stop(Duration patience) throws InterruptedException {
        stopping = true;
        wake();
        return ended.await(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    boolean stuck() {
        return !stopping && System.nanoTime() - lastStepNanos > STUCK_AFTER.toNanos();
    }

    private void run(Supplier<Instant> step) {
        try {
            while (!stopping) {
                wakings.drainPermits();
                Duration sleep = Collections.min(List.of(take(step), LONGEST_SLEEP));
                lastStepNanos = System.nanoTime();
                if (!stopping) {
                    wakings.tryAcquire(sleep.toNanos(), TimeUnit.NANOSECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            ended.countDown();
        }
    }

    private Duration take(Supplier<Instant> step) {
        try {
            Instant next = step.get();
            if (failure != null) {
                LOG.info("{} has resumed.", job);
                failure = null;
            }
            Instant now = Instant.now();
            return next.isAfter(now) ? Duration.between(now, next) : Duration.ZERO;
        } catch (Term.Ended e) {
            // The replica finds out at its next renewal, and stops this loop.
            return AFTER_FAILURE;
        } catch (RuntimeException | Error e) {
            report(e);
            return AFTER_FAILURE;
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
