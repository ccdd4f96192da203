package dev.landed.store;

import java.time.Instant;
import dev.landed.destination.Outcome;

/** An attempt at a delivery, on its way from the transport to the store. */
public record EndedAttempt(Delivery delivery, Outcome outcome, Instant at) {
    public boolean delivered() {
        return outcome instanceof Outcome.Delivered;
    }
}
