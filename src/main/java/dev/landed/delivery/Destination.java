package dev.landed.delivery;

import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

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

    /** The kind of event that its subscriber gets if {@code events} is left out. */
    default String defaultEvents() {
        return "landed";
    }

    /** Whether people read it, so that it gets alerts in groups by root cause, and not an event for each. */
    default boolean groupsAlerts() {
        return false;
    }

    /** The least time from the end of one attempt to the start of the next. It needs a concurrency of 1. */
    default Duration spacing() {
        return Duration.ZERO;
    }

    /** Whether its own keys are as they were. What {@link #serving} adds does not count. */
    default boolean configuredAs(Destination before) {
        return equals(before);
    }

    /** This destination for a subscriber with these kinds of event and these triggers. It reports what it cannot send. */
    default Destination serving(Set<String> events, List<Trigger> triggers, Consumer<String> problem) {
        return this;
    }
}
