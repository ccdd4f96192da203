package dev.landed.delivery;

import dev.landed.event.AlertData;
import dev.landed.event.EventData;
import dev.landed.event.GroupData;
import dev.landed.event.HealthData;
import dev.landed.event.LandedData;
import dev.landed.event.RunData;
import java.util.List;
import java.util.stream.Stream;

/** Which subscribers receive an event. */
public final class Recipients {
    private Recipients() {}

    public static List<Subscriber> of(DeliveryConfig config, EventData data) {
        return config.subscribers().stream()
                .filter(subscriber -> include(subscriber, data))
                .toList();
    }

    public static boolean include(Subscriber subscriber, EventData data) {
        boolean comesInAGroup =
                subscriber.destination().groupsAlerts() && (data instanceof HealthData || data instanceof AlertData);
        return !comesInAGroup && follows(subscriber, data);
    }

    /** Whether the subscriber is to hear of this, by the event itself or in a group of alerts. */
    public static boolean follows(Subscriber subscriber, EventData data) {
        if (data instanceof HealthData health) {
            // A scope that cannot be read may hide tables from any trigger, so everyone who follows health hears of it.
            return Stream.of(Subscriber.Kind.HEALTH, Subscriber.Kind.ALERTS)
                    .anyMatch(kind -> health.table() == null
                            ? subscriber.events().contains(kind)
                            : subscriber.wants(kind, health.triggers()));
        }
        if (data instanceof AlertData alert) {
            return subscriber.wants(Subscriber.Kind.ALERTS, List.of(alert.trigger()));
        }
        if (data instanceof GroupData group) {
            return subscriber.name().equals(group.subscriber());
        }
        if (data instanceof RunData run) {
            return subscriber.wants(Subscriber.Kind.RUNS, List.of(run.trigger()));
        }
        return subscriber.wants(Subscriber.Kind.LANDED, List.of(((LandedData) data).trigger()));
    }
}
