package dev.landed.delivery;

import dev.landed.event.Event;
import java.util.concurrent.CompletableFuture;

/** Stands in for a transport that could not be made, so that its subscriber fails as if it were out of reach. */
record BrokenTransport(String why) implements Transport {

    @Override
    public CompletableFuture<Outcome> send(Event event) {
        return CompletableFuture.completedFuture(new Outcome.Unreachable(why));
    }

    @Override
    public int concurrency() {
        return 1;
    }

    @Override
    public void close() {}
}
