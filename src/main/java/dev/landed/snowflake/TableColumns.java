package dev.landed.snowflake;

import static java.util.stream.Collectors.toMap;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Asks for the type of each of a table's columns, without its precision. That needs no warehouse. */
final class TableColumns {
    private TableColumns() {}

    static String sql(TableName table) {
        return "DESCRIBE TABLE " + SqlText.name(table);
    }

    static Map.Entry<String, String> read(Row row) throws SQLException, ReadFailure {
        return Map.entry(row.required("name"), row.required("type").replaceFirst("\\(.*", ""));
    }

    static Map<String, String> byName(List<Map.Entry<String, String>> columns) {
        return columns.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
