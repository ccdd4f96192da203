package dev.landed.destination;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Where a subscriber's events go. Each kind is one record, which holds its keys, its transport and its check, and has a
 * line in {@link Destinations}. When an edit leaves the record equal, its transport stays open.
 */
public interface Destination {

    /** Enough to recognise the destination by, and nothing secret. */
    String describe();

    /** Makes the transport, without blocking. */
    Transport open(Connections connections);

    /** For {@code doctor}: reaches the destination with the client that {@link #open} would build, and sends no event. */
    CompletableFuture<Reach> check(Connections connections);

    /** How long a delivery may fail before it is parked for a newer one. Empty if it is retried for ever. */
    default Optional<Duration> parkAfter() {
        return Optional.empty();
    }
}
