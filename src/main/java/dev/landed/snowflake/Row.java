package dev.landed.snowflake;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.base.json.DataJson;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The current row of a result. Columns are asked for in lower case, and found whatever their case and order. */
final class Row {

    private final ResultSet result;
    private final Map<String, Integer> positions = new LinkedHashMap<>();
    private final Map<String, String> shared = new HashMap<>();
    private final Map<String, String> words = new HashMap<>();

    /** Makes a value of a row. */
    interface Reader<T> {
        T read(Row row) throws SQLException, ReadFailure;
    }

    private Row(ResultSet result) throws SQLException {
        this.result = result;
        ResultSetMetaData columns = result.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            positions.putIfAbsent(columns.getColumnLabel(i).toLowerCase(Locale.ROOT), i);
        }
    }

    static <T> List<T> readAll(ResultSet result, Reader<T> reader) throws SQLException, ReadFailure {
        Row row = new Row(result);
        List<T> values = new ArrayList<>();
        while (result.next()) {
            values.add(reader.read(row));
        }
        return values;
    }

    Set<String> columns() {
        return positions.keySet();
    }

    /** The table that the row is about. Thousands of tables share one copy of their database's and schema's names. */
    TableName table() throws SQLException, ReadFailure {
        return new TableName(share(required("database_name")), share(required("schema_name")), required("name"));
    }

    /** The cell, or null if it is NULL or there is no such column. */
    @Nullable
    String text(String column) throws SQLException {
        Integer position = positions.get(column);
        return position == null ? null : result.getString(position);
    }

    /** The cell in upper case, or an empty word if there is none. */
    String word(String column) throws SQLException {
        return words.computeIfAbsent(
                requireNonNullElse(text(column), ""), text -> text.strip().toUpperCase(Locale.ROOT));
    }

    /** The cell, or null if it is not a whole number. */
    @Nullable
    Long count(String column) throws SQLException {
        String text = text(column);
        try {
            return text == null ? null : Long.valueOf(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** An OBJECT cell, or a node without fields if it is not JSON. */
    JsonNode object(String column) throws SQLException {
        try {
            return DataJson.MAPPER.readTree(requireNonNullElse(text(column), ""));
        } catch (IOException e) {
            return DataJson.MAPPER.missingNode();
        }
    }

    String required(String column) throws SQLException, ReadFailure {
        String text = result.getString(position(column));
        if (text == null) {
            throw unreadable("has an empty " + column);
        }
        return text;
    }

    /** The cell of a column that must be there. Its text would depend on the session's zone and format; this does not. */
    @Nullable
    Instant time(String column) throws ReadFailure {
        try {
            Timestamp time = result.getTimestamp(position(column));
            return time == null ? null : time.toInstant();
        } catch (SQLException e) {
            throw unreadable("has a " + column + " that is not a timestamp");
        }
    }

    static ReadFailure unreadable(String problem) {
        return new ReadFailure(
                ReadFailure.Kind.REPLY,
                "Snowflake's reply " + problem
                        + ", so it cannot be trusted. Run 'landed doctor --probe 1m' and report what it prints.");
    }

    private int position(String column) throws ReadFailure {
        Integer position = positions.get(column);
        if (position == null) {
            throw unreadable("has no " + column + " column");
        }
        return position;
    }

    private String share(String text) {
        return shared.computeIfAbsent(text, Function.identity());
    }
}
