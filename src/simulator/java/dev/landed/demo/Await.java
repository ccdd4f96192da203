package dev.landed.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Waits for what the demo expects to see, and names it if it never comes. */
final class Await {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    @FunctionalInterface
    interface Attempt<T> {
        Optional<T> run() throws InterruptedException;
    }

    private Await() {}

    static <T> T await(String what, Attempt<T> attempt) throws InterruptedException {
        Instant deadline = Instant.now().plus(TIMEOUT);
        while (Instant.now().isBefore(deadline)) {
            Optional<T> seen = attempt.run();
            if (seen.isPresent()) {
                return seen.get();
            }
            Thread.sleep(POLL_INTERVAL.toMillis());
        }
        throw new IllegalStateException("it waited two minutes for " + what);
    }
}
