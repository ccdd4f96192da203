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
        return List.of(
                usage(table.database()),
                grant("USAGE ON SCHEMA", table.database(), table.schema()),
                grant("MONITOR ON DYNAMIC TABLE", table.database(), table.schema(), table.table()));
    }

    List<String> monitor(TablePattern pattern) {
        String database = pattern.database();
        if (pattern.wildSchema()) {
            return List.of(
                    usage(database),
                    grant("USAGE ON ALL SCHEMAS IN DATABASE", database),
                    grant("USAGE ON FUTURE SCHEMAS IN DATABASE", database),
                    grant("MONITOR ON ALL DYNAMIC TABLES IN DATABASE", database),
                    grant("MONITOR ON FUTURE DYNAMIC TABLES IN DATABASE", database));
        }
        return List.of(
                usage(database),
                grant("USAGE ON SCHEMA", database, pattern.schema()),
                grant("MONITOR ON ALL DYNAMIC TABLES IN SCHEMA", database, pattern.schema()),
                // A schema's first future grant would turn off the database's there, for every role.
                grant("MONITOR ON FUTURE DYNAMIC TABLES IN DATABASE", database));
    }

    List<String> monitor(Scope scope) {
        return scope.wanted().stream()
                .sorted(Comparator.comparing(TablePattern::toString))
                .flatMap(pattern -> monitor(pattern).stream())
                .distinct()
                .toList();
    }

    List<String> select(TableName table, boolean dynamic) {
        return List.of(
                usage(table.database()),
                grant("USAGE ON SCHEMA", table.database(), table.schema()),
                grant(
                        dynamic ? "SELECT ON DYNAMIC TABLE" : "SELECT ON TABLE",
                        table.database(),
                        table.schema(),
                        table.table()));
    }

    /** The configuration writes a warehouse's name as SQL does. */
    List<String> useWarehouse(String written) {
        return List.of("GRANT USAGE ON WAREHOUSE " + written + " TO ROLE " + Identifiers.quoted(role) + ";");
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
