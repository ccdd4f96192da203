package dev.landed.snowflake;

import dev.landed.table.Identifiers;
import dev.landed.table.SqlText;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Lists a scope's dynamic tables completely, in as few statements as Snowflake's limit on rows allows. */
final class Listing {
    /** How long a scope that was too large is read in parts before it is tried whole again. */
    private static final Duration OVERFLOW_MEMORY = Duration.ofHours(1);

    private final Session session;
    private final InstantSource clock;
    private final int mostRows;
    private final Map<String, Instant> tooLargeUntil = new ConcurrentHashMap<>();

    private record Named<T>(String name, T value) {}

    Listing(Session session, InstantSource clock, int mostRows) {
        this.session = session;
        this.clock = clock;
        this.mostRows = mostRows;
    }

    <T> List<T> read(Scope scope, Row.Reader<T> reader) throws ReadFailure {
        return read("scope " + scope.name(), scope, reader);
    }

    <T> List<T> read(String lane, Scope scope, Row.Reader<T> reader) throws ReadFailure {
        String database = scope.database();
        if (database != null && scope.schema() != null) {
            // FROM compares bare names, so paging is safe only inside one schema.
            return pages(lane, "SHOW DYNAMIC TABLES IN SCHEMA " + SqlText.name(database, scope.schema()), reader);
        }
        if (clock.instant().isAfter(tooLargeUntil.getOrDefault(scope.name(), Instant.MIN))) {
            String in = database == null ? "ACCOUNT" : "DATABASE " + SqlText.name(database);
            List<T> whole = show(lane, "SHOW DYNAMIC TABLES IN " + in + " LIMIT " + mostRows, database != null, reader);
            if (whole.size() < mostRows) {
                return whole;
            }
            tooLargeUntil.put(scope.name(), clock.instant().plus(OVERFLOW_MEMORY));
        }
        List<T> all = new ArrayList<>();
        for (Scope part : database == null ? scope.databases() : schemas(lane, scope, database)) {
            all.addAll(read(lane, part, reader));
        }
        return all;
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

    /** The account is never missing, and nor is a scope that has just given a page. */
    private <T> List<T> show(String lane, String sql, boolean mayBeMissing, Row.Reader<T> reader) throws ReadFailure {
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
