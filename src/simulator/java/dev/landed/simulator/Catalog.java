package dev.landed.simulator;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The account's databases, schemas and relations, by name. A scope is a name of no, one or two parts. */
final class Catalog {
    static final String INFORMATION_SCHEMA = "INFORMATION_SCHEMA";

    private final NavigableMap<QualifiedName, Relation> relations = new TreeMap<>();
    private final Map<QualifiedName, Relation> dropped = new HashMap<>();
    private final SortedMap<String, SortedSet<String>> schemas = new TreeMap<>();

    void addSchema(String database, String schema) {
        schemas.computeIfAbsent(database, d -> new TreeSet<>(Set.of(INFORMATION_SCHEMA)))
                .add(schema);
    }

    void dropSchema(List<String> schema) {
        if (!exists(schema)) {
            throw new IllegalArgumentException("there is no schema " + String.join(".", schema));
        }
        within(schema).toList().forEach(relation -> drop(relation.name));
        schemasOf(schema.get(0)).remove(schema.get(1));
    }

    Set<String> databases() {
        return schemas.keySet();
    }

    SortedSet<String> schemasOf(String database) {
        return schemas.getOrDefault(database, Collections.emptySortedSet());
    }

    boolean exists(List<String> scope) {
        return scope.isEmpty()
                || schemasOf(scope.get(0)).contains(scope.size() == 1 ? INFORMATION_SCHEMA : scope.get(1));
    }

    Relation get(QualifiedName name) {
        Relation relation = relations.get(name);
        if (relation == null) {
            throw new IllegalArgumentException("there is no table " + name);
        }
        return relation;
    }

    Optional<Relation> find(QualifiedName name) {
        return Optional.ofNullable(relations.get(name));
    }

    void add(QualifiedName name, Relation relation) {
        if (relations.putIfAbsent(name, relation) != null) {
            throw new IllegalArgumentException(name + " already exists");
        }
        relation.name = name;
        addSchema(name.database(), name.schema());
    }

    void rename(QualifiedName from, QualifiedName to) {
        add(to, get(from));
        relations.remove(from);
    }

    void swap(QualifiedName one, QualifiedName other) {
        Relation first = get(one);
        Relation second = get(other);
        first.name = other;
        second.name = one;
        relations.put(other, first);
        relations.put(one, second);
    }

    Relation drop(QualifiedName name) {
        Relation relation = get(name);
        relation.scheduleGeneration++;
        relations.remove(name);
        dropped.put(name, relation);
        return relation;
    }

    Relation undrop(QualifiedName name) {
        Relation relation = dropped.get(name);
        if (relation == null) {
            throw new IllegalArgumentException("no table " + name + " has been dropped");
        }
        add(name, relation);
        dropped.remove(name);
        return relation;
    }

    /** The dynamic tables in the scope that the role may see, in SHOW's order. */
    Stream<Relation> dynamicTables(List<String> scope) {
        return within(scope).filter(relation -> relation.granted && relation.kind == Relation.Kind.DYNAMIC_TABLE);
    }

    Stream<Relation> within(List<String> scope) {
        var first = new QualifiedName(scope.isEmpty() ? "" : scope.get(0), scope.size() < 2 ? "" : scope.get(1), "");
        // A stream over a view of a TreeMap would first count the view's entries.
        return Stream.iterate(
                        relations.ceilingEntry(first), Objects::nonNull, entry -> relations.higherEntry(entry.getKey()))
                .map(Map.Entry::getValue)
                .takeWhile(relation -> relation.name.isIn(scope));
    }
}
