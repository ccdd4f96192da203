package dev.landed.config;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.trigger.TableEntry;
import dev.landed.trigger.TriggerSection;
import java.util.List;

/** The keys that a dbt project may set under {@code meta.landed}: all but those that its lineage decides. */
public final class MetaKeys {
    public static final List<String> OF_TRIGGER = without(TriggerSection.KEYS, TriggerSection.SELECTION);
    public static final List<String> OF_TABLE = without(TableEntry.KEYS, List.of(TableEntry.NAME));

    private MetaKeys() {}

    private static List<String> without(Keys keys, List<Key<?>> left) {
        return keys.all().stream()
                .filter(key -> !left.contains(key))
                .map(Key::name)
                .toList();
    }
}
