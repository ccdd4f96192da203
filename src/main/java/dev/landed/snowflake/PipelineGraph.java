package dev.landed.snowflake;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the account's dynamic tables read. One statement gives it all, unless the function sees only its own database. */
final class PipelineGraph {
    private static final String COLUMNS = "DATABASE_NAME, SCHEMA_NAME, NAME, INPUTS, TARGET_LAG_TYPE, SCHEDULING_STATE";
    private static final DateTimeFormatter INNER_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss[.SSS] [XXX][X]", Locale.ROOT);

    /** A table, with the names of its dynamic inputs as Snowflake wrote them, and whether each is across a boundary. */
    record Node(
            TableName name,
            Map<String, Boolean> inputs,
            boolean lagIsDownstream,
            PipelineTable.@Nullable Suspension suspension) {}

    private final Session session;
    private final String lane;
    private final Set<String> databasesRead = new HashSet<>();
    private final Map<TableName, Node> nodes = new HashMap<>();

    /** Whether the function quotes unusual names is not known, so tables are kept under both spellings. */
    private final Map<String, TableName> bySpelling = new HashMap<>();

    private final Map<String, List<TableName>> readersBySpelling = new HashMap<>();
    private boolean coversAccount;

    PipelineGraph(Session session, String lane) {
        this.session = session;
        this.lane = lane;
    }

    /** Nothing for a table that is gone or not granted. */
    Optional<Node> find(TableName table) throws ReadFailure {
        read(table.database());
        return Optional.ofNullable(nodes.get(table));
    }

    List<PipelineTable.Upstream> inputs(Node node) {
        List<PipelineTable.Upstream> inputs = new ArrayList<>();
        node.inputs()
                .forEach((written, acrossBoundary) -> Optional.ofNullable(bySpelling.get(written))
                        .or(() -> guess(written))
                        .ifPresent(name -> inputs.add(new PipelineTable.Upstream(name, acrossBoundary))));
        return inputs;
    }

    /** The tables whose refreshes include this one's. */
    List<TableName> readers(TableName table) {
        return spellings(table)
                .flatMap(name -> readersBySpelling.getOrDefault(name, List.of()).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private void read(String database) throws ReadFailure {
        if (coversAccount || !databasesRead.add(database)) {
            return;
        }
        String sql = "SELECT " + COLUMNS + " FROM "
                + SqlText.tableFunction(database, "DYNAMIC_TABLE_GRAPH_HISTORY", List.of());
        try {
            session.query(lane, sql, PipelineGraph::node).stream()
                    .flatMap(Optional::stream)
                    .forEach(node -> {
                        coversAccount |= !node.name().database().equals(database);
                        add(node);
                    });
        } catch (ReadFailure failure) {
            if (!ErrorCodes.DATABASE_NOT_VISIBLE.contains(failure.code())) {
                throw failure;
            }
        }
    }

    private void add(Node node) {
        nodes.put(node.name(), node);
        spellings(node.name()).forEach(spelling -> bySpelling.put(spelling, node.name()));
        node.inputs().forEach((written, acrossBoundary) -> {
            if (!acrossBoundary) {
                readersBySpelling
                        .computeIfAbsent(written, key -> new ArrayList<>())
                        .add(node.name());
            }
        });
    }

    private static Stream<String> spellings(TableName name) {
        return Stream.of(name.toString(), String.join(".", name.database(), name.schema(), name.table()));
    }

    /** The name of an input that has no row. Snowflake writes names as it stores them, so no part changes its case. */
    private static Optional<TableName> guess(String written) {
        if (written.contains("\"")) {
            try {
                return Optional.of(TableName.parse(written));
            } catch (IllegalArgumentException e) {
                return unquoted(written);
            }
        }
        return unquoted(written);
    }

    private static Optional<TableName> unquoted(String written) {
        String[] parts = written.split("\\.", 3);
        return parts.length == 3
                ? Optional.of(new TableName(parts[0], parts[1], parts[2]).storable())
                : Optional.empty();
    }

    /** Without MONITOR on a table, its row has the names alone. */
    private static Optional<Node> node(Row row) throws SQLException, ReadFailure {
        JsonNode scheduling = row.object("scheduling_state");
        JsonNode listed = row.object("inputs");
        TableName name = row.table();
        if ((!scheduling.isObject() && !listed.isArray()) || !name.equals(name.storable())) {
            return Optional.empty();
        }
        Map<String, Boolean> inputs = new LinkedHashMap<>();
        for (JsonNode input : listed) {
            if (input.path("kind").asText().replace(' ', '_').equalsIgnoreCase("DYNAMIC_TABLE")) {
                inputs.merge(
                        input.path("name").asText(),
                        input.path("insideRefreshBoundary").asBoolean(),
                        Boolean::logicalAnd);
            }
        }
        PipelineTable.Suspension suspension = scheduling.path("state").asText().equalsIgnoreCase("SUSPENDED")
                ? new PipelineTable.Suspension(
                        scheduling.path("reason_code").asText(""),
                        time(scheduling.path("suspended_on").asText()))
                : null;
        return Optional.of(new Node(name, inputs, row.word("target_lag_type").equals("DOWNSTREAM"), suspension));
    }

    private static @Nullable Instant time(String text) {
        try {
            return INNER_TIME.parse(text, Instant::from);
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
