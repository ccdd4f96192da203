package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code DYNAMIC_TABLES} and {@code DYNAMIC_TABLE_GRAPH_HISTORY}, which both describe the tables as they are now. */
final class TableDescriptions {
    private static final int NAME_COLUMNS = 4;
    private static final DateTimeFormatter INNER_TIME = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd HH:mm:ss.SSS X", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final List<String> WORST_FIRST =
            List.of("FAILED", "UPSTREAM_FAILED", "SKIPPED", "SUCCEEDED", "CANCELLED", "");
    private static final List<Column> DYNAMIC_TABLES = Column.list("""
            NAME SCHEMA_NAME DATABASE_NAME QUALIFIED_NAME TARGET_LAG_SEC:FIXED TARGET_LAG_TYPE SCHEDULING_STATE:OBJECT
            MEAN_LAG_SEC:FIXED MAXIMUM_LAG_SEC:FIXED TIME_ABOVE_TARGET_LAG_SEC:FIXED TIME_WITHIN_TARGET_LAG_RATIO:REAL
            LATEST_DATA_TIMESTAMP:TIMESTAMP_LTZ LAST_COMPLETED_REFRESH_STATE LAST_COMPLETED_REFRESH_STATE_CODE
            LAST_COMPLETED_REFRESH_STATE_MESSAGE EXECUTING_REFRESH_QUERY_ID RECOMMENDATIONS:OBJECT""");
    private static final List<Column> GRAPH_HISTORY = Column.list("""
            NAME SCHEMA_NAME DATABASE_NAME QUALIFIED_NAME INPUTS:ARRAY TARGET_LAG_TYPE TARGET_LAG_SEC:FIXED QUERY_TEXT
            VALID_FROM:TIMESTAMP_LTZ VALID_TO:TIMESTAMP_LTZ SCHEDULING_STATE:OBJECT ALTER_TRIGGER:ARRAY""");

    private TableDescriptions() {}

    static Result dynamicTables(FunctionCall call) {
        call.allow("NAME", "REFRESH_DATA_TIMESTAMP_START", "RESULT_LIMIT", "INCLUDE_CONNECTED");
        if (call.text("INCLUDE_CONNECTED").map(Boolean::valueOf).orElse(false)
                && (call.text("NAME").isEmpty() || call.text("RESULT_LIMIT").isPresent())) {
            throw SnowflakeError.invalidValue("INCLUDE_CONNECTED needs NAME, and cannot be used with RESULT_LIMIT.");
        }
        Model model = call.query().model;
        Predicate<QualifiedName> named = call.named();
        List<@Nullable Object[]> rows = new ArrayList<>();
        model.catalog
                .dynamicTables(call.scope())
                .filter(table -> named.test(table.name))
                .sorted(Comparator.comparing(table -> WORST_FIRST.indexOf(
                        last(model, table).map(RefreshState::state).orElse(""))))
                .limit(call.limit())
                .forEachOrdered(table -> rows.add(Result.row(
                        table.name.table(),
                        table.name.schema(),
                        table.name.database(),
                        model.qualified(table.name),
                        table.targetLagSeconds(),
                        lagType(table),
                        schedulingState(model, table),
                        null,
                        null,
                        null,
                        null,
                        table.dataTimestamp,
                        last(model, table).map(RefreshState::state).orElse(null),
                        last(model, table).map(RefreshState::code).orElse(null),
                        last(model, table).map(RefreshState::message).orElse(null),
                        null,
                        null)));
        return new Result(DYNAMIC_TABLES, rows);
    }

    static Result graphHistory(FunctionCall call) {
        call.allow("AS_OF", "HISTORY_START", "HISTORY_END");
        Model model = call.query().model;
        List<@Nullable Object[]> rows = new ArrayList<>();
        model.catalog
                .within(call.scope())
                .filter(table -> table.kind == Relation.Kind.DYNAMIC_TABLE
                        && (table.granted || model.has(Quirk.GRAPH_NAMES_UNGRANTED_TABLES)))
                .forEachOrdered(table -> rows.add(graphRow(model, table)));
        return new Result(GRAPH_HISTORY, rows);
    }

    private static @Nullable Object[] graphRow(Model model, Relation table) {
        Optional<Relation.Suspension> suspension = model.pipelines.suspension(table);
        @Nullable
        Object[] row = Result.row(
                table.name.table(),
                table.name.schema(),
                table.name.database(),
                model.qualified(table.name),
                inputs(model, table),
                lagType(table),
                table.targetLagSeconds(),
                table.altered.getOrDefault("text", "SELECT * FROM SOURCE"),
                suspension.map(Relation.Suspension::since).orElse(table.createdOn),
                null,
                schedulingState(model, table),
                JSON.createArrayNode().add(suspension.isEmpty() ? "CREATE_DYNAMIC_TABLE" : "SUSPEND"));
        if (!table.granted) {
            Arrays.fill(row, NAME_COLUMNS, row.length, null);
        }
        return row;
    }

    private static ArrayNode inputs(Model model, Relation table) {
        ArrayNode inputs = JSON.createArrayNode();
        for (Relation.Source input : table.inputs) {
            String kind = model.catalog
                    .find(input.name())
                    .map(found -> found.kind)
                    .orElse(Relation.Kind.TABLE)
                    .name();
            ObjectNode entry = inputs.addObject()
                    .put("kind", model.has(Quirk.INPUT_KIND_HAS_A_SPACE) ? kind.replace('_', ' ') : kind)
                    .put("name", model.qualified(input.name()));
            if (input.acrossBoundary()) {
                entry.put("insideRefreshBoundary", true);
            }
        }
        return inputs;
    }

    private static Optional<RefreshState> last(Model model, Relation table) {
        return Optional.ofNullable(table.lastCompleted).map(entry -> RefreshState.of(model, entry));
    }

    private static String lagType(Relation table) {
        return "DOWNSTREAM".equals(table.targetLag()) ? "DOWNSTREAM" : "USER_DEFINED";
    }

    private static ObjectNode schedulingState(Model model, Relation table) {
        ObjectNode state = JSON.createObjectNode().put("state", model.schedulingState(table));
        model.pipelines
                .suspension(table)
                .ifPresent(suspension -> state.put("reason_code", suspension.reasonCode())
                        .put("reason_message", "The dynamic table was suspended.")
                        .put("suspended_on", INNER_TIME.format(suspension.since())));
        return state;
    }
}
