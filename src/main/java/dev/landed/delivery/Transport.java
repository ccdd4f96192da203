package dev.landed.delivery;

import dev.landed.event.Event;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** One way of sending events. */
public interface Transport extends AutoCloseable {

    /** Starts one attempt without blocking. The attempt ends by itself, however the other side behaves. */
    CompletableFuture<Outcome> send(Event event);

    /** How many attempts may be in flight at once. */
    int concurrency();

    /** How long an attempt may take and still be healthy, if the user has allowed for that. */
    default Duration timeout() {
        return Duration.ZERO;
    }

    /** Lets go of connections and threads. Attempts in flight still end. */
    @Override
    void close();
}
