package dev.landed.simulator;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Grants to one role. They decide who reads rows and uses a warehouse; SHOW lists the same tables to every role. */
public final class SimulatedRole {
    private static final List<String> PRIVILEGES = List.of(
            "SELECT", "MONITOR", "OPERATE", "INSERT", "UPDATE", "DELETE", "TRUNCATE", "REFERENCES", "OWNERSHIP");

    private final Model model;
    private final String name;

    SimulatedRole(Model model, String name) {
        this.model = model;
        this.name = name;
    }

    /** SELECT or OWNERSHIP lets the role read the table's rows. Any other privilege only appears in SHOW GRANTS. */
    public SimulatedRole grant(String privilege, String table) {
        return change(held -> privilegesOn(table, held).add(known(privilege)));
    }

    public SimulatedRole revoke(String privilege, String table) {
        return change(held -> privilegesOn(table, held).remove(known(privilege)));
    }

    /** A session that logged in without this grant still has no warehouse. */
    public SimulatedRole grantWarehouse(String warehouse) {
        return change(held -> held.warehouses.add(
                QualifiedName.parts(warehouse, 1, "warehouse").get(0)));
    }

    public SimulatedRole revokeAll() {
        return change(held -> {
            held.privileges.clear();
            held.warehouses.clear();
        });
    }

    private Set<String> privilegesOn(String table, Roles.Held held) {
        return held.privileges.computeIfAbsent(
                model.catalog.get(QualifiedName.parse(table)), relation -> new TreeSet<>());
    }

    private static String known(String privilege) {
        String word = privilege.toUpperCase(Locale.ROOT);
        if (!PRIVILEGES.contains(word)) {
            throw new IllegalArgumentException("a privilege is one of " + PRIVILEGES + ", not " + privilege);
        }
        return word;
    }

    private SimulatedRole change(Consumer<Roles.Held> change) {
        model.timeline.run(() -> change.accept(model.roles.declare(name)));
        return this;
    }
}
