package dev.landed.store;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.landed.base.json.DataJson;
import dev.landed.base.text.Words;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.StatementBuilder;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;

/** The few moves that every table's queries share. */
public final class Sql {
    /** Well under either engine's limit on the parameters of one statement. */
    private static final int KEYS_PER_QUERY = 500;

    private static final int ROWS_PER_STATEMENT = 50;

    private Sql() {}

    /** Runs a statement once per item, in one batch. {@code values} gives its {@code ?} parameters in order. */
    public static <T> int[] batch(
            Handle handle, String sql, Collection<T> items, Function<T, @Nullable Object[]> values) {
        if (items.isEmpty()) {
            return new int[0];
        }
        return with(handle, sql, batch -> {
            for (T item : items) {
                bind(batch, values.apply(item));
                batch.addBatch();
            }
            int[] changed = batch.executeBatch();
            if (items.size() > ROWS_PER_STATEMENT) {
                // If it were kept, SQLite's driver would clear all of that room again at each use.
                batch.close();
            }
            return changed;
        });
    }

    public static void execute(Handle handle, String sql, @Nullable Object... values) {
        with(handle, sql, statement -> {
            bind(statement, values);
            return statement.execute();
        });
    }

    /** As {@link #batch}, for an insert that has {@code VALUES <rows>}. No two items may conflict with the same row. */
    public static <T> void insert(
            Handle handle, String sql, Collection<T> items, Function<T, @Nullable Object[]> values) {
        List<@Nullable Object[]> rows = items.stream().map(values).toList();
        inGroups(
                handle,
                rows,
                size -> sql.replace("<rows>", repeated("(" + repeated("?", rows.get(0).length) + ")", size)),
                group -> {
                    List<@Nullable Object> all = new ArrayList<>();
                    group.forEach(row -> Collections.addAll(all, row));
                    return all.toArray();
                });
    }

    /**
     * Lets many items share a statement, since starting one costs as much as one row's work. Those that do not fill a group
     * go one by one, so that PostgreSQL has only two statements to keep a plan for.
     *
     * @param sql the statement for a group of that size
     */
    public static <T> void inGroups(
            Handle handle, List<T> items, IntFunction<String> sql, Function<List<T>, @Nullable Object[]> values) {
        int next = 0;
        for (int size : List.of(ROWS_PER_STATEMENT, 1)) {
            List<List<T>> groups = new ArrayList<>();
            for (; next + size <= items.size(); next += size) {
                groups.add(items.subList(next, next + size));
            }
            if (!groups.isEmpty()) {
                batch(handle, sql.apply(size), groups, values);
            }
        }
    }

    public static @Nullable Object[] row(@Nullable Object... values) {
        return values;
    }

    /** Runs a query that has {@code IN (<keys>)} or {@code VALUES <keys as rows>}, for any number of keys. */
    public static <T> List<T> byKeys(Handle handle, String sql, Collection<?> keys, RowMapper<T> mapper) {
        return byKeys(handle, sql, List.of(), keys, mapper);
    }

    /** The same, for a query with {@code ?} parameters before its keys. */
    public static <T> List<T> byKeys(
            Handle handle, String sql, List<?> leading, Collection<?> keys, RowMapper<T> mapper) {
        List<?> all = List.copyOf(keys);
        List<T> rows = new ArrayList<>();
        for (int from = 0; from < all.size(); from += KEYS_PER_QUERY) {
            List<?> some = all.subList(from, Math.min(all.size(), from + KEYS_PER_QUERY));

            String marked = sql.replace("<keys>", repeated("?", some.size()))
                    .replace("<keys as rows>", repeated("(?)", some.size()));
            // No mapper uses its context.
            rows.addAll(query(
                    handle,
                    marked,
                    Stream.concat(leading.stream(), some.stream()).toArray(),
                    row -> mapper.map(row, null)));
        }
        return rows;
    }

    public static @Nullable Long millis(@Nullable Instant time) {
        return time == null ? null : time.toEpochMilli();
    }

    public static Instant time(ResultSet row, String column) throws SQLException {
        return Instant.ofEpochMilli(row.getLong(column));
    }

    public static @Nullable Instant timeOrNull(ResultSet row, String column) throws SQLException {
        Long millis = longOrNull(row, column);
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    public static @Nullable Long longOrNull(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    /** Values as a JSON array of their texts. */
    public static String texts(Collection<?> values) {
        ArrayNode array = DataJson.MAPPER.createArrayNode();
        values.forEach(value -> array.add(value.toString()));
        return array.toString();
    }

    public static List<String> texts(ResultSet row, String column) throws SQLException {
        List<String> texts = new ArrayList<>();
        for (JsonNode text : json(row, column)) {
            texts.add(text.asText());
        }
        return List.copyOf(texts);
    }

    public static <T> List<T> query(Handle handle, String sql, @Nullable Object[] values, StoredRow.Reader<T> reader) {
        return with(handle, sql, query -> {
            bind(query, values);
            List<T> rows = new ArrayList<>();
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    rows.add(reader.read(result));
                }
            }
            return rows;
        });
    }

    /** The one number that a statement gives. */
    public static long number(Handle handle, String sql, @Nullable Object... values) {
        return query(handle, sql, values, row -> row.getLong(1)).get(0);
    }

    /** Constants as a list for IN. */
    public static String words(Enum<?>[] constants) {
        return Stream.of(constants).map(Words::of).collect(joining("', '", "('", "')"));
    }

    public static JsonNode json(ResultSet row, String column) throws SQLException {
        try {
            return DataJson.MAPPER.readTree(row.getString(column));
        } catch (JsonProcessingException e) {
            throw new SQLException("column " + column + " does not hold JSON", e);
        }
    }

    public static String repeated(String mark, int times) {
        return String.join(",", Collections.nCopies(times, mark));
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
    }

    private interface Use<T> {
        T of(PreparedStatement statement) throws SQLException;
    }

    /** In plain JDBC: JDBI copies its settings for each statement and looks up a binder for each value, which costs more than the database's own work. */
    private static <T> T with(Handle handle, String sql, Use<T> use) {
        StatementBuilder statements = handle.getStatementBuilder();
        try {
            PreparedStatement statement = statements instanceof KeptStatements kept
                    ? kept.create(handle.getConnection(), sql, null)
                    : handle.getConnection().prepareStatement(sql);
            try {
                return use.of(statement);
            } finally {
                statements.close(handle.getConnection(), sql, statement);
            }
        } catch (SQLException e) {
            throw new UnableToExecuteStatementException(e, null);
        }
    }
}
