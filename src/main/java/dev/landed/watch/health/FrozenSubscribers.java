package dev.landed.watch.health;

import dev.landed.config.Config;
import dev.landed.event.Event;
import dev.landed.event.HealthData;
import dev.landed.store.Delivery;
import dev.landed.store.StoredEvent;
import dev.landed.store.Tx;
import dev.landed.trigger.Problem;
import java.time.Instant;
import java.util.List;

/** A table that several teams read can recover while one of them is frozen. Its subscribers must still hear of that. */
final class FrozenSubscribers {
    /** A table has three problems, so the event that began one is among its last few. */
    private static final int EVENTS_SEARCHED = 20;

    private FrozenSubscribers() {}

    /** Queues each recovery among these events for the frozen subscribers that were sent its beginning. */
    static void queueRecoveries(Tx tx, List<StoredEvent> events, Config config, Instant now) {
        for (StoredEvent event : events) {
            if (config.anyFrozen() && event.event().type().equals(Event.RECOVERED)) {
                List<String> told = tx.deliveries().ofEvents(beginning(tx, event)).stream()
                        .map(Delivery::subscriber)
                        .filter(config::receiverFrozen)
                        .distinct()
                        .toList();
                tx.outbox().alsoTo(told, event, now);
            }
        }
    }

    /** The position of the event that began the incident, if it is still kept. */
    private static List<Long> beginning(Tx tx, StoredEvent recovery) {
        return tx.events().ofSubject(recovery.event().subject(), recovery.position(), EVENTS_SEARCHED).stream()
                .filter(earlier ->
                        earlier.event().type().equals(Event.UNHEALTHY) && problem(earlier) == problem(recovery))
                .limit(1)
                .map(StoredEvent::position)
                .toList();
    }

    private static Problem problem(StoredEvent health) {
        return ((HealthData) health.event().data()).problem();
    }
}
