package dev.landed.dbt;

import dev.landed.base.text.Phrases;
import dev.landed.check.DataCheck;
import dev.landed.snowflake.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns a project's tests into the checks of its triggers, and keeps track of those that became none. */
final class ImportedChecks {
    private final Map<String, Resource> resources;
    private final TestMacros macros;
    private final Map<String, List<DataTest>> byTested = new HashMap<>();

    /** Why each test is in no trigger, by its id. */
    private final SortedMap<String, String> leftOut = new TreeMap<>();

    private boolean anyImported;

    ImportedChecks(Manifest.Project project) {
        resources = project.resources();
        macros = project.macros();
        for (DataTest test : project.tests().stream()
                .sorted(Comparator.comparing(DataTest::id))
                .toList()) {
            test.tested()
                    .forEach(id -> byTested.computeIfAbsent(id, first -> new ArrayList<>())
                            .add(test));
            leftOut.put(
                    test.id(),
                    "no trigger watches " + (test.tested().isEmpty() ? "what it reads" : Phrases.list(test.tested())));
        }
    }

    /** The checks for a trigger's tables, which are given by the ids of their resources. */
    List<Map<String, Object>> of(SortedMap<String, TableName> tables) {
        List<Map<String, Object>> checks = new ArrayList<>();
        Set<String> names = new HashSet<>();
        tables.forEach((id, table) -> byTested.getOrDefault(id, List.of()).forEach(test -> {
            Map<String, Object> check = new LinkedHashMap<>();
            // Landed makes up a name where dbt's will not do.
            if (DataCheck.LEGAL_NAME.matcher(test.name()).matches() && names.add(test.name())) {
                check.put("name", test.name());
            }
            check.put("table", Meta.literal(table.toString()));
            try {
                check.putAll(test.asCheck(resources, macros));
                anyImported = true;
                checks.add(check);
                leftOut.remove(test.id());
            } catch (DataTest.Untranslatable e) {
                leftOut.put(test.id(), String.valueOf(e.getMessage()));
            }
        }));
        return checks;
    }

    /** One for each test that is in no trigger, and one if the others may read more rows than they do in dbt. */
    List<String> notes() {
        return Stream.concat(
                        leftOut.entrySet().stream()
                                .map(test -> test.getKey() + " is left out, because " + test.getValue()),
                        macros.replacing(TestMacros.FILTER).stream()
                                .filter(macro -> anyImported)
                                .map(macro -> macro
                                        + " is not applied, so the imported checks read all rows of their tables"))
                .toList();
    }
}
