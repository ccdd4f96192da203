package dev.landed.explain;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * Requests that wait for something to turn up, such as a worker's claim. One holds no thread and no connection to the
 * store: a single loop asks on behalf of all, and only once for all that wait for the same thing.
 */
@Singleton
public final class WaitingRequests {
    public static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /** What this replica commits wakes the loop. This is how soon another replica's commit is noticed. */
    private static final Duration POLL = Duration.ofMillis(250);

    private final InstantSource clock;
    private final Queue<Request<?>> requests = new ConcurrentLinkedQueue<>();

    private record Request<T>(
            Object topic, Supplier<Optional<T>> attempt, Instant until, CompletableFuture<Optional<T>> answer) {

        /** Says whether it found something. A failure ends the request. */
        boolean tryNow() {
            try {
                Optional<T> found = attempt.get();
                found.ifPresent(value -> answer.complete(found));
                return found.isPresent();
            } catch (RuntimeException e) {
                answer.completeExceptionally(e);
                return false;
            }
        }
    }

    public WaitingRequests(InstantSource clock) {
        this.clock = clock;
    }

    /**
     * Tries at once, and then until the time is up, which gives an empty answer. Cancelling the future ends the wait.
     *
     * @param topic equal for requests of which none would find anything if one does not
     */
    public <T> CompletableFuture<Optional<T>> await(Object topic, Duration wait, Supplier<Optional<T>> attempt) {
        Optional<T> atOnce = attempt.get();
        if (atOnce.isPresent() || wait.isZero()) {
            return CompletableFuture.completedFuture(atOnce);
        }
        Request<T> request = new Request<>(topic, attempt, clock.instant().plus(wait), new CompletableFuture<>());
        requests.add(request);
        return request.answer();
    }

    /** Answers those that can be, the longest waiting first, and says when to come back. */
    public Instant step() {
        Instant now = clock.instant();
        Set<Object> exhausted = new HashSet<>();
        for (Request<?> request : requests) {
            if (!request.answer().isDone() && !exhausted.contains(request.topic()) && !request.tryNow()) {
                exhausted.add(request.topic());
            }
            if (!now.isBefore(request.until())) {
                request.answer().complete(Optional.empty());
            }
        }
        requests.removeIf(request -> request.answer().isDone());
        return now.plus(POLL);
    }
}
