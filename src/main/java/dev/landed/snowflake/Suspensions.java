package dev.landed.snowflake;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads why tables are suspended, which SHOW does not say. */
final class Suspensions {
    private final Session session;
    private final int mostRows;

    /** The reason is empty for a table that is not suspended. */
    private record Scheduling(TableName table, String reason) {}

    Suspensions(Session session, int mostRows) {
        this.session = session;
        this.mostRows = mostRows;
    }

    Map<TableName, String> read(Set<TableName> tables) throws ReadFailure {
        Map<TableName, String> reasons = new HashMap<>();
        for (List<TableName> group :
                tables.stream().collect(groupingBy(TableName::database)).values()) {
            String database = group.get(0).database();
            List<Scheduling> rows = select(database, "RESULT_LIMIT => " + mostRows);
            rows.forEach(row -> reasons.put(row.table(), row.reason()));
            for (TableName table : group) {
                // The function has no filter but one table's name, so whatever the limit cut is asked for singly.
                if (rows.size() >= mostRows && !reasons.containsKey(table)) {
                    select(database, "NAME => " + SqlText.text(table.toString()))
                            .forEach(row -> reasons.put(row.table(), row.reason()));
                }
            }
        }
        reasons.keySet().retainAll(tables);
        reasons.values().removeIf(String::isEmpty);
        return reasons;
    }

    private List<Scheduling> select(String database, String argument) throws ReadFailure {
        String sql = "SELECT DATABASE_NAME, SCHEMA_NAME, NAME, SCHEDULING_STATE FROM "
                + SqlText.tableFunction(database, "DYNAMIC_TABLES", List.of(argument));
        try {
            return session.query(
                    "suspensions", sql, row -> new Scheduling(row.table(), reason(row.object("scheduling_state"))));
        } catch (ReadFailure failure) {
            if (ErrorCodes.DATABASE_NOT_VISIBLE.contains(failure.code())) {
                return List.of();
            }
            throw failure;
        }
    }

    private static String reason(JsonNode scheduling) {
        return scheduling.path("state").asText().equalsIgnoreCase("SUSPENDED")
                ? scheduling.path("reason_code").asText("")
                : "";
    }
}
