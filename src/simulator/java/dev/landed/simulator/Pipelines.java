package dev.landed.simulator;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How dynamic tables depend on each other. */
final class Pipelines {
    private final Catalog catalog;

    Pipelines(Catalog catalog) {
        this.catalog = catalog;
    }

    /** The dynamic tables that refresh with this one: its inputs, but for those across a boundary or without a scheduler. */
    List<Relation> coupledInputs(Relation table) {
        if (table.schedulerDisabled()) {
            return List.of();
        }
        return table.inputs.stream()
                .filter(input -> !input.acrossBoundary())
                .flatMap(input -> catalog.find(input.name()).stream())
                .filter(input -> input.kind == Relation.Kind.DYNAMIC_TABLE && !input.schedulerDisabled())
                .toList();
    }

    /** The table and all that refresh with it, each after its own inputs. */
    List<Relation> upTo(Relation table) {
        if (table.inputs.isEmpty()) {
            return List.of(table);
        }
        List<Relation> order = new ArrayList<>();
        visit(table, new HashSet<>(), order);
        return order;
    }

    Optional<QualifiedName> missingInput(Relation table) {
        return table.inputs.stream()
                .map(Relation.Source::name)
                .filter(name -> catalog.find(name).isEmpty())
                .findFirst();
    }

    /** The table's own suspension, or else the one that it inherits. */
    Optional<Relation.Suspension> suspension(Relation table) {
        return Optional.ofNullable(table.suspension).or(() -> inheritedSuspension(table));
    }

    Optional<Relation.Suspension> inheritedSuspension(Relation table) {
        return upTo(table).stream()
                .filter(upstream -> !upstream.equals(table))
                .flatMap(upstream -> Stream.ofNullable(upstream.suspension))
                .min(Comparator.comparing(Relation.Suspension::since))
                .map(above -> new Relation.Suspension(
                        "UPSTREAM_" + above.reasonCode().replaceFirst("^UPSTREAM_", ""), above.since()));
    }

    private void visit(Relation table, Set<Relation> seen, List<Relation> order) {
        if (seen.add(table)) {
            coupledInputs(table).forEach(input -> visit(input, seen, order));
            order.add(table);
        }
    }
}
