package dev.landed.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.snowflake.Signal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The fields that an import needs of a model, seed, snapshot, source, metric or exposure.
 *
 * @param name with the version, if the model has one
 * @param relation the name in SQL, with dbt's aliases and quoting applied, or empty
 * @param settings {@code meta.landed}
 */
record Resource(
        String id,
        String name,
        String type,
        String materialized,
        String relation,
        List<String> parents,
        JsonNode settings) {
    static final Set<String> FIELDS =
            Set.of("name", "version", "resource_type", "relation_name", "depends_on", "config", "meta");

    private static final Set<String> WITHOUT_ROWS = Set.of("view", "ephemeral", "semantic_view");
    private static final Set<String> WITH_ROWS = Set.of("table", "incremental", "dynamic_table");

    static Resource of(String id, JsonNode fields) {
        List<String> parents = new ArrayList<>();
        fields.path("depends_on").path("nodes").forEach(parent -> parents.add(parent.asText()));
        JsonNode config = fields.path("config");
        // dbt 1.10 moved meta under config. Older projects have it beside config.
        JsonNode settings = config.path("meta").has("landed") ? config.path("meta") : fields.path("meta");
        String version = text(fields, "version");
        return new Resource(
                id,
                text(fields, "name") + (version.isEmpty() ? "" : "_v" + version),
                word(fields, "resource_type"),
                word(config, "materialized"),
                text(fields, "relation_name"),
                List.copyOf(parents),
                settings.path("landed"));
    }

    boolean isDynamicTable() {
        return type.equals("model") && materialized.equals("dynamic_table");
    }

    /** Such a model is taken for a table, which is a guess. */
    boolean hasUnknownMaterialization() {
        return type.equals("model") && !WITHOUT_ROWS.contains(materialized) && !WITH_ROWS.contains(materialized);
    }

    /** How dbt's own kind of object is watched: not at all if it holds no rows, or if dbt does not build it. */
    Optional<Signal> signal() {
        if (isDynamicTable()) {
            return Optional.of(Signal.REFRESH);
        }
        boolean table = switch (type) {
            case "model" -> !WITHOUT_ROWS.contains(materialized);
            case "seed", "snapshot" -> true;
            default -> false;
        };
        return table ? Optional.of(Signal.COMMIT) : Optional.empty();
    }

    private static String text(JsonNode object, String field) {
        return object.hasNonNull(field) ? object.get(field).asText().strip() : "";
    }

    private static String word(JsonNode object, String field) {
        return text(object, field).toLowerCase(Locale.ROOT);
    }
}
