package dev.landed.simulator;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A YAML map being read. A key that is never read is reported as an error. */
final class Fields {
    final Setting whole;
    private final Map<String, Setting> entries;
    private final Set<String> asked = new LinkedHashSet<>();

    private Fields(Setting whole) {
        this.whole = whole;
        this.entries = whole.entries();
    }

    static <T> T read(Setting map, Function<Fields, T> reader) {
        var fields = new Fields(map);
        T value = map.blamedFor(() -> reader.apply(fields));
        fields.entries.forEach((key, entry) -> {
            if (!fields.asked.contains(key)) {
                throw entry.wrong("unknown key. The keys here are " + String.join(", ", fields.asked));
            }
        });
        return value;
    }

    Optional<Setting> find(String key) {
        asked.add(key);
        return Optional.ofNullable(entries.get(key)).filter(value -> !value.isNull());
    }

    Setting get(String key) {
        return find(key).orElseThrow(() -> whole.wrong("'" + key + "' is missing"));
    }

    boolean flag(String key) {
        return find(key).map(Setting::flag).orElse(false);
    }

    Duration duration(String key) {
        return find(key).map(Setting::duration).orElse(Duration.ZERO);
    }

    List<Setting> items(String key) {
        return find(key).map(Setting::items).orElse(List.of());
    }
}
