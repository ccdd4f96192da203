package dev.landed.snowflake;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Lists a scope's dynamic tables completely, in as few statements as Snowflake's limit on rows allows. */
final class Listing {
    /** How long a scope that was too large is read in parts before it is tried whole again. */
    private static final Duration RETRY_WHOLE_AFTER = Duration.ofHours(1);

    private final Session session;
    private final int mostRows;
    private final Cache<String, Boolean> tooLarge;
    private final Cache<Scope, Integer> schemaCounts;

    /** By lane. */
    private final Map<String, Integer> statements = new ConcurrentHashMap<>();

    private record Named<T>(String name, T value) {}

    Listing(Session session, InstantSource clock, int mostRows) {
        this.session = session;
        this.mostRows = mostRows;
        Caffeine<Object, Object> expiring = Caffeine.newBuilder()
                .expireAfterWrite(RETRY_WHOLE_AFTER)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(Runnable::run);
        tooLarge = expiring.build();
        schemaCounts = expiring.build();
    }

    <T> List<T> read(Scope scope, Row.Reader<T> reader) throws ReadFailure {
        statements.remove(lane(scope));
        return read(lane(scope), scope, reader);
    }

    /** How many statements the scope's last read took, without those that only found out how to divide it. */
    int statements(Scope scope) {
        return statements.getOrDefault(lane(scope), 0);
    }

    <T> List<T> read(String lane, Scope scope, Row.Reader<T> reader) throws ReadFailure {
        String database = scope.database();
        if (database != null && scope.schema() != null) {
            // FROM compares bare names, so paging is safe only inside one schema.
            return pages(lane, "SHOW DYNAMIC TABLES IN SCHEMA " + SqlText.name(database, scope.schema()), reader);
        }
        Optional<List<T>> whole = whole(lane, database, "", reader);
        if (whole.isPresent()) {
            return whole.get();
        }
        return database == null ? each(lane, scope.databases(), reader) : inParts(lane, scope, database, reader);
    }

    /** One statement over a database or the account, or nothing if its answer is too long. */
    private <T> Optional<List<T>> whole(String lane, @Nullable String database, String like, Row.Reader<T> reader)
            throws ReadFailure {
        String in = database == null ? "ACCOUNT" : "DATABASE " + SqlText.name(database);
        String sql = "SHOW DYNAMIC TABLES " + like + "IN " + in + " LIMIT " + mostRows;
        if (tooLarge.getIfPresent(sql) == null) {
            List<T> rows = show(lane, sql, database != null, reader);
            if (rows.size() < mostRows) {
                return Optional.of(rows);
            }
            statements.merge(lane, -1, Integer::sum);
            tooLarge.put(sql, true);
        }
        return Optional.empty();
    }

    /** Reads a database that is too large by watched schema, but by name what would take more schemas than names. */
    private <T> List<T> inParts(String lane, Scope scope, String database, Row.Reader<T> reader) throws ReadFailure {
        Map<String, Scope> names = scope.namesAcrossSchemas();
        if (names.isEmpty() || (names.size() > 1 && names.size() >= schemaCount(lane, scope, database))) {
            return each(lane, schemas(lane, scope, database), reader);
        }
        Row.Reader<Map.Entry<TableName, T>> named = row -> Map.entry(row.table(), reader.read(row));
        Map<TableName, T> all = new LinkedHashMap<>();
        Set<TablePattern> left = new HashSet<>(scope.wanted());
        for (Map.Entry<String, Scope> name : names.entrySet()) {
            Set<TablePattern> patterns = name.getValue().wanted();
            whole(lane, database, "LIKE " + SqlText.text(name.getKey()) + " ", named)
                    .ifPresent(rows -> {
                        left.removeAll(patterns);
                        rows.stream()
                                .filter(row -> patterns.stream().anyMatch(pattern -> pattern.matches(row.getKey())))
                                .forEach(row -> all.put(row.getKey(), row.getValue()));
                    });
        }
        each(lane, schemas(lane, new Scope(database, null, left), database), named)
                .forEach(row -> all.put(row.getKey(), row.getValue()));
        return new ArrayList<>(all.values());
    }

    private <T> List<T> each(String lane, List<Scope> parts, Row.Reader<T> reader) throws ReadFailure {
        List<T> all = new ArrayList<>();
        for (Scope part : parts) {
            all.addAll(read(lane, part, reader));
        }
        return all;
    }

    /** How many schemas a read by schema would cover. It decides only the cost, so it may be an hour old. */
    private int schemaCount(String lane, Scope scope, String database) throws ReadFailure {
        Integer known = schemaCounts.getIfPresent(scope);
        if (known == null) {
            int before = statements.getOrDefault(lane, 0);
            known = schemas(lane, scope, database).size();
            schemaCounts.put(scope, known);
            statements.put(lane, before);
        }
        return known;
    }

    private static String lane(Scope scope) {
        return "scope " + scope.name();
    }

    private List<Scope> schemas(String lane, Scope scope, String database) throws ReadFailure {
        Optional<List<Scope>> named = scope.schemas();
        if (named.isPresent()) {
            return named.get();
        }
        return pages(lane, "SHOW SCHEMAS IN DATABASE " + SqlText.name(database), row -> row.required("name")).stream()
                .filter(schema -> !schema.equals("INFORMATION_SCHEMA") && Identifiers.isUsable(schema))
                .filter(schema -> scope.wanted().stream().anyMatch(pattern -> pattern.matchesSchema(schema)))
                .map(schema -> new Scope(database, schema, scope.wanted()))
                .toList();
    }

    /** Keyed by name, which is right whether or not a page starts with the row that the last one ended on. */
    private <T> List<T> pages(String lane, String show, Row.Reader<T> reader) throws ReadFailure {
        Map<String, T> all = new LinkedHashMap<>();
        String from = "";
        while (true) {
            List<Named<T>> page = show(
                    lane,
                    show + " LIMIT " + mostRows + from,
                    from.isEmpty(),
                    row -> new Named<>(row.required("name"), reader.read(row)));
            if (all.isEmpty() && page.size() < mostRows) {
                return page.stream().map(Named::value).toList();
            }
            int known = all.size();
            page.forEach(row -> all.put(row.name(), row.value()));
            if (page.size() < mostRows) {
                return new ArrayList<>(all.values());
            }
            // A name that is not text cannot be sent back, so the next page may start a little earlier.
            Optional<String> last =
                    page.stream().map(Named::name).filter(Identifiers::isUsable).reduce((one, next) -> next);
            if (all.size() == known || last.isEmpty()) {
                throw Row.unreadable("repeats a page of SHOW");
            }
            from = " FROM " + SqlText.text(last.get());
        }
    }

    /** With {@code mayBeMissing}, a database or schema that is not visible counts as empty. */
    private <T> List<T> show(String lane, String sql, boolean mayBeMissing, Row.Reader<T> reader) throws ReadFailure {
        statements.merge(lane, 1, Integer::sum);
        try {
            return session.query(lane, sql, reader);
        } catch (ReadFailure failure) {
            if (mayBeMissing && ErrorCodes.NOT_VISIBLE.contains(failure.code())) {
                return List.of();
            }
            throw failure;
        }
    }
}
