package dev.landed.alert;

import dev.landed.config.Config;
import dev.landed.delivery.Deliveries;
import dev.landed.delivery.Delivery;
import dev.landed.delivery.Outbox;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.HealthData;
import dev.landed.event.StoredEvent;
import dev.landed.problem.Problem;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;

/** A table that several teams read can recover while one of them is frozen. Its subscribers must still hear of that. */
final class FrozenSubscribers {
    private FrozenSubscribers() {}

    /** Queues each recovery among these events for the frozen subscribers that were sent its beginning. */
    static void queueRecoveries(Tx tx, List<StoredEvent> events, Config config, Instant now) {
        for (StoredEvent event : events) {
            if (config.anyFrozen() && event.event().type().equals(Event.RECOVERED)) {
                List<String> told = new Deliveries(tx)
                        .ofEvents(beginning(tx, event)).stream()
                                .map(Delivery::subscriber)
                                .filter(config::receiverFrozen)
                                .distinct()
                                .toList();
                new Outbox(tx).alsoTo(told, event, now);
            }
        }
    }

    /** The position of the event that began the incident, if it is still kept. */
    private static List<Long> beginning(Tx tx, StoredEvent recovery) {
        Problem problem = ((HealthData) recovery.event().data()).problem();
        return new Events(tx)
                .beginningOf(recovery.event().subject(), problem, recovery.position()).stream()
                        .map(StoredEvent::position)
                        .toList();
    }
}
