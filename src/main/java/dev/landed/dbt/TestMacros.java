package dev.landed.dbt;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Pattern;

/**
 * The macros that make the SQL of dbt's four generic tests, and any that take their place.
 *
 * @param project the name of the root project, whose macros win over dbt's
 * @param calls the ids of the macros that each one calls, by its id. dbt 2 may list none
 */
record TestMacros(String project, SortedMap<String, List<String>> calls) {
    static final String FILTER = "get_where_subquery";
    static final List<String> KINDS = List.of("not_null", "unique", "accepted_values", "relationships");

    /** The ids of those that matter. */
    static final Pattern ID = Pattern.compile(
            "macro\\.[^.]+\\.(default__|snowflake__)?(" + FILTER + "|test_(" + String.join("|", KINDS) + "))");

    /** The id of a macro that runs in place of dbt's own. A package's does so only where the project dispatches to it. */
    Optional<String> replacing(String name) {
        List<String> dispatchedTo = calls.getOrDefault("macro.dbt." + name, List.of());
        return calls.keySet().stream()
                .filter(id -> id.endsWith("." + name) || id.endsWith("__" + name))
                .filter(id -> !id.startsWith("macro.dbt.") && !id.startsWith("macro.dbt_snowflake."))
                .filter(id -> id.startsWith("macro." + project + ".") || dispatchedTo.contains(id))
                .findFirst();
    }
}
