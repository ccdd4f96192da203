package dev.landed.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code SHOW DYNAMIC TABLES}. */
final class ShowDynamicTables {
    private static final int BYTES_PER_ROW = 64;
    private static final List<Column> COLUMNS = Column.list("""
            created_on:TIMESTAMP_LTZ name database_name schema_name cluster_by rows:FIXED bytes:FIXED owner target_lag
            refresh_mode refresh_mode_reason warehouse comment text automatic_clustering scheduling_state
            last_suspended_on:TIMESTAMP_LTZ is_clone is_replica is_iceberg data_timestamp:TIMESTAMP_LTZ owner_role_type
            execute_as_user secondary_role_names insert_only_inputs immutable_where initialization_warehouse
            backfill_from scheduler frozen_where configured_refresh_mode""");
    private static final List<String> ALTERABLE = COLUMNS.stream()
            .filter(column -> column.type() == SqlType.TEXT && !column.label().endsWith("name"))
            .map(Column::label)
            .toList();

    private ShowDynamicTables() {}

    static void requireAlterable(String label) {
        if (!ALTERABLE.contains(label)) {
            throw new IllegalArgumentException(
                    "'" + label + "' is not one of SHOW's text columns: " + String.join(", ", ALTERABLE));
        }
    }

    static Result run(Query query) {
        ShowClauses clauses = ShowClauses.parse(query, true);
        Model model = query.model;
        List<String> labels = model.showColumns.apply(
                new ArrayList<>(COLUMNS.stream().map(Column::label).toList()));
        List<String> keys =
                labels.stream().map(label -> label.toLowerCase(Locale.ROOT)).toList();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (Relation table : clauses.select(model.catalog.dynamicTables(clauses.scope()), t -> t.name.table())) {
            @Nullable Object[] row = new Object[keys.size()];
            for (int i = 0; i < row.length; i++) {
                String key = keys.get(i);
                row[i] = table.altered.containsKey(key) ? table.altered.get(key) : cell(model, table, key);
            }
            rows.add(row);
        }
        return new Result(labels.stream().map(ShowDynamicTables::column).toList(), rows);
    }

    private static Column column(String label) {
        SqlType type = COLUMNS.stream()
                .filter(c -> c.label().equalsIgnoreCase(label))
                .map(Column::type)
                .findAny()
                .orElse(SqlType.TEXT);
        return new Column(label, type);
    }

    private static @Nullable Object cell(Model model, Relation table, String column) {
        return switch (column) {
            case "created_on" -> table.createdOn;
            case "name" -> table.name.table();
            case "database_name" -> table.name.database();
            case "schema_name" -> table.name.schema();
            case "rows" -> table.rows;
            case "bytes" -> table.rows * BYTES_PER_ROW;
            case "owner" -> "SYSADMIN";
            case "target_lag" -> table.targetLag();
            case "refresh_mode", "configured_refresh_mode" -> "INCREMENTAL";
            case "warehouse" -> "TRANSFORM_WH";
            case "cluster_by", "comment" -> "";
            case "text" -> "CREATE DYNAMIC TABLE " + table.name.table() + " AS SELECT * FROM SOURCE";
            case "automatic_clustering" -> "OFF";
            case "scheduling_state" -> model.schedulingState(table);
            case "last_suspended_on" ->
                model.pipelines
                        .suspension(table)
                        .map(Relation.Suspension::since)
                        .orElse(null);
            case "is_clone", "is_replica", "is_iceberg" -> "false";
            case "data_timestamp" -> table.shownDataTimestamp;
            case "owner_role_type" -> "ROLE";
            default -> null;
        };
    }
}
