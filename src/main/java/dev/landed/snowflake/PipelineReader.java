package dev.landed.snowflake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pipelines around some tables. The graph says what they read. SHOW, which is free, says when each last
 * succeeded, so that refresh history need only be asked for the errors since.
 */
final class PipelineReader {
    private static final String LANE = "pipelines";

    private final Session session;
    private final Listing listing;
    private final HistoryReader history;

    private record Shown(TableName name, @Nullable Instant dataTimestamp, boolean schedulerDisabled) {}

    PipelineReader(Session session, Listing listing, HistoryReader history) {
        this.session = session;
        this.listing = listing;
        this.history = history;
    }

    Map<TableName, PipelineTable> read(Set<TableName> tables) throws ReadFailure {
        PipelineGraph graph = new PipelineGraph(session, LANE);
        Map<TableName, PipelineGraph.Node> nodes = around(tables, graph);
        Map<TableName, Shown> shown = show(nodes.keySet());
        Map<TableName, Instant> after = new HashMap<>();
        shown.forEach((name, table) -> after.put(name, requireNonNullElse(table.dataTimestamp(), Instant.EPOCH)));
        Map<TableName, PipelineTable.Failure> failures = history.failures(LANE, after);

        Map<TableName, PipelineTable> pipelines = new HashMap<>();
        shown.forEach((name, table) -> {
            PipelineGraph.Node node = requireNonNull(nodes.get(name));
            pipelines.put(
                    name,
                    new PipelineTable(
                            name,
                            graph.inputs(node),
                            node.lagIsDownstream(),
                            node.lagIsDownstream() ? graph.readers(name) : List.of(),
                            table.schedulerDisabled(),
                            table.dataTimestamp(),
                            table.schedulerDisabled() ? null : node.suspension(),
                            failures.get(name)));
        });
        return pipelines;
    }

    private static Map<TableName, PipelineGraph.Node> around(Set<TableName> tables, PipelineGraph graph)
            throws ReadFailure {
        Map<TableName, PipelineGraph.Node> nodes = new HashMap<>();
        Set<TableName> seen = new HashSet<>();
        for (Deque<TableName> open = new ArrayDeque<>(new TreeSet<>(tables)); !open.isEmpty(); ) {
            TableName name = open.remove();
            PipelineGraph.Node node = seen.add(name) ? graph.find(name).orElse(null) : null;
            if (node != null) {
                nodes.put(name, node);
                graph.inputs(node).forEach(input -> open.add(input.name()));
                if (node.lagIsDownstream()) {
                    open.addAll(graph.readers(name));
                }
            }
        }
        return nodes;
    }

    private Map<TableName, Shown> show(Set<TableName> tables) throws ReadFailure {
        Map<TableName, Shown> shown = new HashMap<>();
        Scope account =
                new Scope(null, null, tables.stream().map(TablePattern::exactly).collect(toSet()));
        for (Scope database : account.databases()) {
            listing.read(
                            LANE,
                            database,
                            row -> new Shown(
                                    row.table(), row.time("data_timestamp"), ListedTableReader.schedulerDisabled(row)))
                    .forEach(table -> shown.put(table.name(), table));
        }
        shown.keySet().retainAll(tables);
        return shown;
    }
}
