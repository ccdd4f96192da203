package dev.landed.delivery;

import dev.landed.event.Event;
import java.util.concurrent.CompletableFuture;

/** One way of sending events. */
public interface Transport extends AutoCloseable {

    /** Starts one attempt without blocking. The attempt ends by itself, however the other side behaves. */
    CompletableFuture<Outcome> send(Event event);

    /** How many attempts may be in flight at once. */
    int concurrency();

    /** Lets go of connections and threads. Attempts in flight still end. */
    @Override
    void close();
}
