package dev.landed.doctor;

import static java.util.stream.Collectors.joining;

import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.Scope;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The statements that let a role see things. Every name is quoted, since any may be a reserved word. */
record Grants(String role) {

    List<String> monitor(TableName table) {
        return onTable("MONITOR", "DYNAMIC TABLE", table);
    }

    List<String> monitor(TablePattern pattern) {
        String database = pattern.database();
        if (pattern.wildSchema()) {
            return List.of(
                    usage(database),
                    grant("USAGE ON ALL SCHEMAS IN DATABASE", database),
                    grant("USAGE ON FUTURE SCHEMAS IN DATABASE", database),
                    grant("MONITOR ON ALL DYNAMIC TABLES IN DATABASE", database),
                    future("MONITOR", "DYNAMIC TABLE", database));
        }
        return List.of(
                usage(database),
                grant("USAGE ON SCHEMA", database, pattern.schema()),
                grant("MONITOR ON ALL DYNAMIC TABLES IN SCHEMA", database, pattern.schema()),
                future("MONITOR", "DYNAMIC TABLE", database));
    }

    List<String> monitor(Scope scope) {
        return scope.wanted().stream()
                .sorted(Comparator.comparing(TablePattern::toString))
                .flatMap(pattern -> monitor(pattern).stream())
                .distinct()
                .toList();
    }

    List<String> select(TableName table, boolean dynamic) {
        return onTable("SELECT", dynamic ? "DYNAMIC TABLE" : "TABLE", table);
    }

    /** The configuration writes a warehouse's name as SQL does. */
    List<String> useWarehouse(String written) {
        return List.of("GRANT USAGE ON WAREHOUSE " + written + " TO ROLE " + Identifiers.quoted(role) + ";");
    }

    /** A rebuild makes a new table, which has only the future grants. */
    private List<String> onTable(String privilege, String kind, TableName table) {
        return List.of(
                usage(table.database()),
                grant("USAGE ON SCHEMA", table.database(), table.schema()),
                grant(privilege + " ON " + kind, table.database(), table.schema(), table.table()),
                future(privilege, kind, table.database()));
    }

    /** A schema's first future grant would turn off the database's there, for every role. */
    private String future(String privilege, String kind, String database) {
        return grant(privilege + " ON FUTURE " + kind + "S IN DATABASE", database);
    }

    private String usage(String database) {
        return grant("USAGE ON DATABASE", database);
    }

    private String grant(String privilege, String... name) {
        return "GRANT %s %s TO ROLE %s;"
                .formatted(
                        privilege,
                        Stream.of(name).map(Identifiers::quoted).collect(joining(".")),
                        Identifiers.quoted(role));
    }
}
