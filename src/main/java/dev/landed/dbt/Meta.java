package dev.landed.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.text.Spelling;
import dev.landed.config.MetaKeys;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A resource's {@code meta.landed}. Its values are left for the configuration's own parser to judge. */
record Meta(Map<String, JsonNode> settings) {
    private static final List<String> OWN = List.of("enabled", "name");

    static Meta of(Resource resource, Consumer<String> problems) {
        JsonNode given = resource.settings();
        String where = resource.id() + ": meta.landed";
        if (!given.isObject() && !given.isMissingNode() && !given.isNull()) {
            problems.accept(where + " must be a map, as in {enabled: false}");
        }
        List<String> known = Stream.of(
                        OWN,
                        MetaKeys.OF_TRIGGER,
                        resource.type().equals("exposure") ? List.<String>of() : MetaKeys.OF_TABLE)
                .flatMap(List::stream)
                .toList();
        Map<String, JsonNode> settings = new HashMap<>();
        for (Map.Entry<String, JsonNode> entry : given.properties()) {
            // dbt's own keys have underscores, so people will write ours that way too.
            String key = entry.getKey().strip().replace('_', '-');
            if (!known.contains(key)) {
                problems.accept(where + "." + entry.getKey() + " is not a known key. "
                        + Spelling.nearest(key, known)
                                .map(nearest -> "Did you mean " + nearest + "?")
                                .orElse("The keys here are " + String.join(", ", known)));
            } else if (!entry.getValue().isNull() && settings.put(key, entry.getValue()) != null) {
                problems.accept(where + "." + key + " appears twice");
            }
        }
        Meta meta = new Meta(settings);
        if (!meta.text("enabled").orElse("true").matches("(?i)true|false")) {
            problems.accept(where + ".enabled must be true or false");
        }
        return meta;
    }

    boolean enabled() {
        return !text("enabled").orElse("true").equalsIgnoreCase("false");
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(settings.get(key))
                .map(value -> value.asText().strip());
    }

    /** Those of these settings that are given, in this order, as plain values. */
    Map<String, Object> pick(List<String> keys) {
        Map<String, Object> picked = new LinkedHashMap<>();
        for (String key : keys) {
            JsonNode value = settings.get(key);
            if (value != null) {
                boolean count = key.equals("min-rows") && value.canConvertToExactIntegral() && value.canConvertToLong();
                picked.put(key, count ? (Object) value.asLong() : plain(value));
            }
        }
        return picked;
    }

    /** Text from a manifest must stay text: it may not make the daemon read a variable or a file. */
    static String literal(String text) {
        return text.replace("${", "$${");
    }

    private static Object plain(JsonNode value) {
        if (value.isObject()) {
            Map<String, Object> map = new TreeMap<>();
            value.properties().forEach(entry -> map.put(entry.getKey(), plain(entry.getValue())));
            return map;
        }
        if (value.isArray()) {
            return value.valueStream().map(Meta::plain).toList();
        }
        return literal(value.asText("").strip());
    }
}
