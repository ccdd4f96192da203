package dev.landed.problem;

import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.Optional;

/**
 * A problem with a table or a scope, from its unhealthy event to its recovered one.
 *
 * @param subject {@code tables/} and a canonical name, or {@code scopes/} and a scope's name
 */
public record Incident(String subject, Problem problem, Instant since, String detail) {
    private static final String TABLES = "tables/";

    public static String subjectOf(TableName table) {
        return TABLES + table;
    }

    public static String subjectOfScope(String scope) {
        return "scopes/" + scope;
    }

    public Optional<TableName> table() {
        return subject.startsWith(TABLES)
                ? Optional.of(TableName.parseStored(subject.substring(TABLES.length())))
                : Optional.empty();
    }
}
