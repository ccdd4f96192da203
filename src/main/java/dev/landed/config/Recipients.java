package dev.landed.config;

import dev.landed.event.EventData;
import dev.landed.event.HealthData;
import dev.landed.event.LandedData;
import dev.landed.event.RunData;
import java.util.List;

/** Which subscribers receive an event. */
public final class Recipients {
    private Recipients() {}

    public static List<Subscriber> of(Config config, EventData data) {
        return config.subscribers().stream()
                .filter(subscriber -> include(subscriber, data))
                .toList();
    }

    public static boolean include(Subscriber subscriber, EventData data) {
        if (data instanceof HealthData health) {
            // A scope that cannot be read may hide tables from any trigger, so everyone who follows health hears of it.
            return health.table() == null
                    ? subscriber.events().contains(Subscriber.Kind.HEALTH)
                    : subscriber.wants(Subscriber.Kind.HEALTH, health.triggers());
        }
        if (data instanceof RunData run) {
            return subscriber.wants(Subscriber.Kind.RUNS, List.of(run.trigger()));
        }
        return subscriber.wants(Subscriber.Kind.LANDED, List.of(((LandedData) data).trigger()));
    }
}
