package dev.landed.dbt;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.config.MetaKeys;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Finds the tables whose rows a resource shows. */
record Lineage(Map<String, Resource> resources, Consumer<String> problems) {

    /**
     * The tables and sources that a resource reads.
     *
     * @param tables entries for a trigger's {@code tables}
     * @param watched those tables, by the ids of their resources
     * @param unwatched the ids of sources and other dead ends
     * @param guessed the models that are taken for tables, though their materialization is not known
     */
    record Upstream(
            SortedMap<TableName, Object> tables,
            SortedMap<String, TableName> watched,
            SortedSet<String> unwatched,
            List<Resource> guessed) {}

    /** Follows parents through whatever holds no rows, such as a view, and stops at each table. */
    Upstream upstream(Resource start) {
        Upstream found = new Upstream(new TreeMap<>(), new TreeMap<>(), new TreeSet<>(), new ArrayList<>());
        Set<String> seen = new HashSet<>(Set.of(start.id()));
        Queue<String> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            String id = pending.remove();
            Resource resource = resources.get(id);
            if (resource == null) {
                found.unwatched().add(id);
                continue;
            }
            Meta meta = Meta.of(resource, problems);
            if (!meta.enabled()) {
                continue;
            }
            if (resource.signal().isPresent() || meta.text("signal").isPresent()) {
                name(resource).ifPresent(name -> {
                    found.tables().putIfAbsent(name, entry(name, resource, meta));
                    found.watched().put(id, name);
                });
                if (resource.hasUnknownMaterialization() && meta.text("signal").isEmpty()) {
                    found.guessed().add(resource);
                }
            } else if (resource.parents().isEmpty() && !id.equals(start.id())) {
                found.unwatched().add(id);
            } else {
                resource.parents().stream().filter(seen::add).forEach(pending::add);
            }
        }
        return found;
    }

    /** How many of the tables are plain ones that dbt itself writes. */
    long writtenByDbt(Upstream upstream) {
        return upstream.watched().keySet().stream()
                .filter(id -> requireNonNull(resources.get(id)).signal().equals(Optional.of(Signal.COMMIT)))
                .count();
    }

    private Optional<TableName> name(Resource table) {
        try {
            return Optional.of(TableName.parse(table.relation()));
        } catch (IllegalArgumentException e) {
            problems.accept(table.id() + ": "
                    + (table.relation().isEmpty()
                            ? "has no relation_name. It is ephemeral, or the manifest is from an old dbt"
                            : "relation_name " + e.getMessage()));
            return Optional.empty();
        }
    }

    private static Object entry(TableName name, Resource table, Meta meta) {
        String written = Meta.literal(name.toString());
        Map<String, Object> entry = new LinkedHashMap<>(Map.of("name", written));
        table.signal().filter(Signal.COMMIT::equals).ifPresent(commit -> entry.put("signal", Words.of(commit)));
        entry.putAll(meta.pick(MetaKeys.OF_TABLE));
        return entry.size() == 1 ? written : entry;
    }
}
