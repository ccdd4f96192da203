package dev.landed.simulator;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What roles may read and run on. A role that was never declared may read every table and use every warehouse. */
final class Roles {
    static final String SELECT = "SELECT";

    /** One role's grants. They belong to a table and not to its name, so a replace drops them. */
    static final class Held {
        final Map<Relation, SortedSet<String>> privileges = new HashMap<>();
        final SortedSet<String> warehouses = new TreeSet<>();
    }

    private final Map<String, Held> declared = new HashMap<>();

    Held declare(String role) {
        return declared.computeIfAbsent(role, name -> new Held());
    }

    boolean mayUse(String role, String warehouse) {
        Held held = declared.get(role);
        return held == null || held.warehouses.contains(warehouse);
    }

    Set<String> privileges(String role, Relation table) {
        Held held = declared.get(role);
        return held == null ? Set.of(SELECT) : held.privileges.getOrDefault(table, Collections.emptySortedSet());
    }

    /** A role that may use any warehouse is listed with the session's own. */
    List<String> warehouses(String role, LoginSession session) {
        Held held = declared.get(role);
        return held == null ? Stream.ofNullable(session.warehouse()).toList() : List.copyOf(held.warehouses);
    }
}
