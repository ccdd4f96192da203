package dev.landed.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Waits for what the demo expects to see, and names it if it never comes. */
final class Await {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(50);

    @FunctionalInterface
    interface Look<T> {
        Optional<T> once() throws InterruptedException;
    }

    private Await() {}

    static <T> T await(String what, Look<T> look) throws InterruptedException {
        Instant deadline = Instant.now().plus(LIMIT);
        while (Instant.now().isBefore(deadline)) {
            Optional<T> seen = look.once();
            if (seen.isPresent()) {
                return seen.get();
            }
            Thread.sleep(PAUSE.toMillis());
        }
        throw new IllegalStateException("it waited two minutes for " + what);
    }
}
