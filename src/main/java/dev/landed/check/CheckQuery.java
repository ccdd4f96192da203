package dev.landed.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.landed.snowflake.CountQuery;
import dev.landed.snowflake.SqlText;
import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement, which gives one row with a count for each of its checks.
 *
 * @param asOf null to read the tables as they are now
 * @param looksForRows whether a last column has 1 if the reader sees any row of the checks' table, and otherwise 0
 */
public record CheckQuery(List<DataCheck> checks, @Nullable Instant asOf, boolean looksForRows) implements CountQuery {
    private static final String ANY_ROWS = "any_rows";
    private static final String TIMES = "COUNT(*) AS \"landed_rows\"";

    /**
     * The statements of a round. A table's generated checks share one. A user's SQL stands alone, and so do the checks
     * that only warn, since an error in one check leaves all in its statement without an answer.
     */
    public static List<CheckQuery> of(List<DataCheck> checks, @Nullable Instant asOf) {
        Map<List<Object>, List<DataCheck>> shared = new LinkedHashMap<>();
        for (DataCheck check : checks) {
            List<Object> key = check.expectation() instanceof Expectation.NoRows
                    ? List.of(check.name())
                    : List.of(requireNonNull(check.table()), check.blocking());
            shared.computeIfAbsent(key, first -> new ArrayList<>()).add(check);
        }
        Set<TableName> lookedAt = new HashSet<>();
        List<CheckQuery> queries = new ArrayList<>();
        for (List<DataCheck> group : shared.values()) {
            DataCheck first = group.get(0);
            queries.add(new CheckQuery(
                    List.copyOf(group), asOf, first.guardsItsTable() && lookedAt.add(requireNonNull(first.table()))));
        }
        return queries;
    }

    /** The name of the column that has a check's count. */
    public static String column(int check) {
        return "failures_" + check;
    }

    @Override
    public List<String> columns() {
        return Stream.concat(
                        IntStream.range(0, checks.size()).mapToObj(CheckQuery::column),
                        Stream.of(ANY_ROWS).filter(any -> looksForRows))
                .toList();
    }

    @Override
    public String sql() {
        DataCheck first = checks.get(0);
        String anyRows = ",\n(SELECT COUNT(*) FROM (SELECT 1 AS one FROM %s LIMIT 1) AS seen) AS %s"
                .formatted(source(first, requireNonNull(first.table()), asOf), ANY_ROWS);
        return IntStream.range(0, checks.size())
                .mapToObj(i -> "(SELECT COUNT(*) FROM (\n%s\n) AS bad) AS %s"
                        .formatted(badRows(checks.get(i), asOf), column(i)))
                .collect(joining(",\n", "SELECT ", looksForRows ? anyRows : ""));
    }

    /** The query that lists a check's failures, one in each row. Landed only ever counts them. */
    public static String badRows(DataCheck check, @Nullable Instant asOf) {
        Function<TableName, String> at = table -> source(check, table, asOf);
        String whole = at.apply(requireNonNull(check.table()));
        // The line break ends any comment in the user's text.
        String rows = check.where() == null
                ? whole
                : "(SELECT * FROM %s WHERE %s\n)"
                        .formatted(
                                whole,
                                UserSql.fill(
                                        check.where(), named -> named.map(at).orElse(whole)));

        Expectation expectation = check.expectation();
        if (expectation instanceof Expectation.NotNull notNull) {
            return "SELECT * FROM %s WHERE %s".formatted(rows, each(notNull.columns(), " IS NULL", " OR "));
        }
        if (expectation instanceof Expectation.Unique unique) {
            return "SELECT %1$s, %2$s FROM %3$s WHERE %4$s GROUP BY %1$s HAVING COUNT(*) > 1"
                    .formatted(
                            each(unique.columns(), "", ", "),
                            TIMES,
                            rows,
                            each(unique.columns(), " IS NOT NULL", " AND "));
        }
        if (expectation instanceof Expectation.AcceptedValues accepted) {
            String values = accepted.values().stream().map(SqlText::text).collect(joining(", "));
            return "SELECT %1$s, %2$s FROM %3$s WHERE %1$s NOT IN (%4$s) GROUP BY %1$s"
                    .formatted(SqlText.name(accepted.column()), TIMES, rows, values);
        }
        if (expectation instanceof Expectation.Relationships link) {
            return "SELECT child.* FROM %1$s AS child LEFT JOIN %2$s AS parent ON child.%3$s = parent.%4$s WHERE child.%3$s IS NOT NULL AND parent.%4$s IS NULL"
                    .formatted(rows, at.apply(link.to()), SqlText.name(link.column()), SqlText.name(link.field()));
        }
        return UserSql.fill(
                ((Expectation.NoRows) expectation).sql(), named -> named.map(at).orElse(rows));
    }

    private static String each(List<String> columns, String test, String between) {
        return columns.stream().map(column -> SqlText.name(column) + test).collect(joining(between));
    }

    private static String source(DataCheck check, TableName table, @Nullable Instant asOf) {
        return asOf == null || check.live() ? SqlText.name(table) : SqlText.at(table, asOf);
    }
}
