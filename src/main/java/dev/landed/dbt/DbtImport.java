package dev.landed.dbt;

import static java.util.stream.Collectors.joining;

import dev.landed.config.ConfigReport;
import dev.landed.config.MetaKeys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.yaml.snakeyaml.DumperOptions;

/**
 * The triggers of a dbt project.
 *
 * @param triggers by name, each as the configuration writes it
 * @param notes what was left out or guessed, and why
 */
public record DbtImport(SortedMap<String, Map<String, Object>> triggers, List<String> notes) {

    private static final String SETTLE = "5m";

    /** One trigger for each exposure or, with {@code perTable}, for each dynamic table. {@code withTests} adds checks. */
    public static DbtImport of(Path manifest, boolean perTable, boolean withTests) throws ImportFailure {
        Manifest.Project project = Manifest.read(manifest, withTests);
        SortedMap<String, Resource> resources = project.resources();
        ImportedChecks checks = new ImportedChecks(project);
        List<Resource> roots = resources.values().stream()
                .filter(resource ->
                        perTable ? resource.isDynamicTable() : resource.type().equals("exposure"))
                .toList();
        if (roots.isEmpty()) {
            throw new ImportFailure(manifest
                    + (perTable
                            ? " has no model that is materialized as dynamic_table"
                            : " has no exposures. Add --per-table for one trigger per dynamic table"));
        }
        Set<String> problems = new LinkedHashSet<>();
        Lineage lineage = new Lineage(resources, problems::add);
        DbtImport result = new DbtImport(new TreeMap<>(), new ArrayList<>());
        Map<String, String> owners = new HashMap<>();
        for (Resource root : roots) {
            Meta meta = Meta.of(root, problems::add);
            String name = meta.text("name").orElseGet(() -> TriggerNames.of(root));
            Optional<Map<String, Object>> trigger =
                    meta.enabled() ? result.trigger(root, meta, lineage, checks) : Optional.empty();
            trigger.ifPresent(settings -> {
                String owner = owners.putIfAbsent(name, root.id());
                if (owner != null) {
                    problems.add(root.id() + ": its trigger would be named " + name + ", as that of " + owner
                            + " is. Set meta.landed.name on one of them");
                }
                result.triggers.put(name, settings);
                ConfigReport.onTriggers(dump(Map.of(name, settings)))
                        .forEach(found -> problems.add(root.id() + ": " + found.key() + ": " + found.message()));
            });
        }
        if (!problems.isEmpty()) {
            throw new ImportFailure(problems.stream()
                    .map(problem -> "\n  " + problem.replaceAll("\\p{Cc}", " "))
                    .collect(joining("", manifest + " cannot be imported:", "")));
        }
        result.notes.addAll(checks.notes());
        return result;
    }

    /** A file fit for {@code include}. The same project gives the same bytes. */
    public String yaml() {
        return "# Made by landed import-dbt. To change it, edit meta.landed in the dbt project and import again.\n"
                + dump(Map.of("triggers", triggers));
    }

    private Optional<Map<String, Object>> trigger(Resource root, Meta meta, Lineage lineage, ImportedChecks tests) {
        Lineage.Upstream upstream = lineage.upstream(root);
        if (!upstream.unwatched().isEmpty()) {
            notes.add(root.id() + " reads " + String.join(", ", upstream.unwatched()) + ", which Landed will not watch."
                    + " To watch a source or a view itself, set its meta.landed.signal");
        }
        for (Resource model : upstream.guessed()) {
            notes.add(root.id() + " reads " + model.id() + ", whose materialization '" + model.materialized()
                    + "' Landed does not know. It is watched as a plain table, and its parents are not."
                    + " Set its meta.landed.signal to confirm that, or make the exposure depend on its parents");
        }
        if (upstream.tables().isEmpty()) {
            notes.add(root.id() + " has no table to watch, so it gets no trigger");
            return Optional.empty();
        }
        Map<String, Object> trigger = new LinkedHashMap<>();
        trigger.put("tables", new ArrayList<>(upstream.tables().values()));
        if (lineage.writtenByDbt(upstream) > 1) {
            // A build writes them one after another, and the job must not start between two of them.
            trigger.put("settle", SETTLE);
        }
        trigger.putAll(meta.pick(MetaKeys.OF_TRIGGER));
        List<Object> checks = new ArrayList<>(tests.of(upstream.watched()));
        if (!checks.isEmpty()) {
            Object own = trigger.getOrDefault("checks", List.of());
            checks.addAll(own instanceof List<?> list ? list : List.of(own));
            trigger.put("checks", checks);
        }
        return Optional.of(trigger);
    }

    private static String dump(Map<String, ?> document) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        return new org.yaml.snakeyaml.Yaml(options).dump(document);
    }
}
