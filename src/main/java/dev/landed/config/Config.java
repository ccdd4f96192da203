package dev.landed.config;

import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Map;

/**
 * A whole, valid configuration.
 *
 * @param kafka producer properties, any of which may be a password
 */
public record Config(
        SnowflakeSettings snowflake,
        PollSettings poll,
        StoreSettings store,
        Map<String, Secret> kafka,
        HttpSettings http,
        List<Trigger> triggers,
        List<Subscriber> subscribers) {

    /** These settings with the parts of {@code edited} that apply without a restart. */
    public Config reloaded(Config edited) {
        return new Config(snowflake, poll, store, kafka, http, edited.triggers, edited.subscribers);
    }

    /** Who receives a trigger's landed events. */
    public List<Subscriber> subscribersOf(String trigger) {
        return subscribers.stream()
                .filter(subscriber -> subscriber.wants(Subscriber.Kind.LANDED, List.of(trigger)))
                .toList();
    }
}
