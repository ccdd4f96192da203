package dev.landed.simulator;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.logging.Logger;

/**
 * The account's time and its one lock. Whatever has fallen due is played, in order and each at its own instant, before
 * anything is read or changed, so a clock may jump by a day and the result is as if the day had passed.
 */
final class AccountClock implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(AccountClock.class.getName());
    // A test can move the clock at any time, and nothing wakes this thread when it does.
    private static final Duration LONGEST_SLEEP = Duration.ofMillis(50);

    private record Entry(Instant due, long order, Runnable action) {}

    private final InstantSource clock;
    private final Queue<Entry> agenda =
            new PriorityQueue<>(Comparator.comparing(Entry::due).thenComparingLong(Entry::order));
    private Instant now;
    private long entries;
    private boolean closed;

    AccountClock(InstantSource clock) {
        this.clock = clock;
        this.now = clock.instant();
    }

    static long nanos(Instant instant) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, instant);
    }

    void start() {
        var player = new Thread(this::play, "simulator-timeline");
        player.setDaemon(true);
        player.start();
    }

    /** The present, which stands still for the length of one {@link #call}. */
    synchronized Instant now() {
        return now;
    }

    synchronized void at(Instant due, Runnable action) {
        agenda.add(new Entry(due.isBefore(now) ? now : due, entries++, action));
        notifyAll();
    }

    <T> T call(Supplier<T> work) {
        if (Thread.holdsLock(this)) {
            return work.get();
        }
        synchronized (this) {
            catchUp();
            return work.get();
        }
    }

    void run(Runnable work) {
        call(() -> {
            work.run();
            return this;
        });
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }

    private synchronized void play() {
        try {
            while (!closed) {
                catchUp();
                Instant wake = now.plus(LONGEST_SLEEP);
                Entry next = agenda.peek();
                wait(1
                        + ChronoUnit.MILLIS.between(
                                now, next != null && next.due().isBefore(wake) ? next.due() : wake));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void catchUp() {
        Instant present = clock.instant();
        for (Entry next = agenda.peek(); next != null && !next.due().isAfter(present); next = agenda.peek()) {
            now = agenda.remove().due();
            try {
                next.action().run();
            } catch (RuntimeException e) {
                LOG.warning("The action due at " + now + " was not played: " + e.getMessage());
            }
        }
        now = present;
    }
}
