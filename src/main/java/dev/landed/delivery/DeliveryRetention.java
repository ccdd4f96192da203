package dev.landed.delivery;

import static java.util.stream.Collectors.toSet;

import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What retention does about deliveries. An event and all of its deliveries stay or go together. */
public final class DeliveryRetention {
    private DeliveryRetention() {}

    /** Removes the deliveries of those events that none of these subscribers has yet to get, and returns those events. */
    public static List<Long> removeUnlessOwed(Tx tx, List<Long> expired, Predicate<String> subscribers, Instant now) {
        List<Delivery> unfinished = new Deliveries(tx)
                .ofEvents(expired).stream()
                        .filter(delivery -> delivery.status() == Delivery.Status.PENDING
                                || delivery.status() == Delivery.Status.PARKED)
                        .toList();
        Set<Long> owed = unfinished.stream()
                .filter(delivery -> subscribers.test(delivery.subscriber()))
                .map(Delivery::event)
                .collect(toSet());
        List<Long> events =
                expired.stream().filter(event -> !owed.contains(event)).toList();
        // A subscriber that was removed may come back, and must find a head on what is left of its queues.
        List<Queues.Key> shortened = unfinished.stream()
                .filter(delivery -> !owed.contains(delivery.event()))
                .map(delivery -> new Queues.Key(delivery.subscriber(), delivery.subject()))
                .distinct()
                .toList();
        new DeliveryStates(tx.handle()).remove(events, shortened, now);
        return events;
    }
}
