package dev.landed.delivery;

import java.time.Instant;

/** An attempt at a delivery, on its way from the transport to the store. */
public record EndedAttempt(Delivery delivery, Outcome outcome, Instant at) {
    public boolean delivered() {
        return outcome instanceof Outcome.Delivered;
    }
}
