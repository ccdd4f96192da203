package dev.landed.snowflake;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code SHOW DYNAMIC TABLES} covers: a schema, a database (no schema) or the account (neither).
 *
 * @param wanted the watched names inside it, which say where to look when it is too large for one statement
 */
public record Scope(@Nullable String database, @Nullable String schema, Set<TablePattern> wanted) {

    /** {@code account}, or the canonical name of the database or schema. */
    public String name() {
        return ScopeNames.of(database, schema);
    }

    public boolean covers(String otherDatabase, String otherSchema) {
        return database == null || (database.equals(otherDatabase) && (schema == null || schema.equals(otherSchema)));
    }

    public List<Scope> databases() {
        return wanted.stream().collect(groupingBy(TablePattern::database, TreeMap::new, toSet())).entrySet().stream()
                .map(entry -> new Scope(entry.getKey(), null, entry.getValue()))
                .toList();
    }

    /** The watched schemas of a database, or nothing if a pattern leaves them open. */
    public Optional<List<Scope>> schemas() {
        if (wanted.stream().anyMatch(TablePattern::wildSchema)) {
            return Optional.empty();
        }
        return Optional.of(
                wanted.stream().collect(groupingBy(TablePattern::schema, TreeMap::new, toSet())).entrySet().stream()
                        .map(entry -> new Scope(database, entry.getKey(), entry.getValue()))
                        .toList());
    }

    /** The patterns that look for one name in several schemas, by a LIKE pattern that matches that name and maybe others. */
    Map<String, Scope> namesAcrossSchemas() {
        Map<String, Scope> names = new TreeMap<>();
        if (wanted.stream()
                .anyMatch(pattern -> pattern.wildSchema()
                        && pattern.schema().equals("*")
                        && like(pattern).equals("%"))) {
            // Every schema must be read anyway.
            return names;
        }
        wanted.stream().collect(groupingBy(Scope::like, toSet())).forEach((like, patterns) -> {
            if (!like.matches("%+") && (patterns.size() > 1 || patterns.stream().anyMatch(TablePattern::wildSchema))) {
                names.put(like, new Scope(database, null, patterns));
            }
        });
        return names;
    }

    /** Says that a read takes several statements where the budget has one, for the log and for doctor. */
    public String overBudget(long statements, Duration interval) {
        return String.format(
                Locale.ROOT,
                "Scope %s is too large for one statement, so each read takes %,d: about %,d a day, where poll.interval"
                        + " allows for %,d. To send fewer, watch fewer of its schemas or raise poll.interval.",
                name(),
                statements,
                Duration.ofDays(statements).dividedBy(interval),
                Duration.ofDays(1).dividedBy(interval));
    }

    /** How SHOW escapes a character is not documented, so a backslash becomes the wildcard for one character. */
    private static String like(TablePattern pattern) {
        return (pattern.wildTable() ? pattern.table().replace('*', '%') : pattern.table()).replace('\\', '_');
    }
}
