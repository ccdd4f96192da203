package dev.landed.snowflake;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;

/**
 * A Snowflake account, as far as the daemon reads it. Every answer is complete or a {@link ReadFailure}, and comes
 * within a deadline. Calls may run at the same time, but only one per scope and one of each other method.
 */
public interface Account {

    /** Every visible dynamic table that the scope's patterns match, and maybe others. A missing schema is empty. */
    List<ListedTable> dynamicTables(Scope scope) throws ReadFailure;

    /**
     * The same, with the object from {@code known} for each table that is as it was. The new copy can then be collected at
     * once, where 50,000 that outlive the read would bring on a collection of the whole heap.
     */
    default List<ListedTable> dynamicTables(Scope scope, Map<TableName, ListedTable> known) throws ReadFailure {
        return dynamicTables(scope);
    }

    /** How many statements it takes to read the scope, going by its last read. */
    default int statementsPerRead(Scope scope) {
        return 1;
    }

    /** The commit token of each of these tables and views, leaving out those that are not visible. One whose token fails by itself is {@code Unreachable}. */
    List<ListedTable> commitTokens(Set<TableName> tables) throws ReadFailure;

    /**
     * Hands over the SUCCEEDED refreshes that were asked for as they arrive, in any order: there may be millions. After a
     * failure, those that came are not all. Needs a warehouse.
     */
    void history(HistoryRequest request, BiConsumer<TableName, Refresh> sink) throws ReadFailure;

    /** Snowflake's reason code for each of these tables that is suspended. Needs a warehouse. */
    Map<TableName, String> suspensionReasons(Set<TableName> tables) throws ReadFailure;

    /**
     * These dynamic tables, all those upstream, and those that read one whose lag is DOWNSTREAM. A table that is gone
     * or not granted has no entry. Needs a warehouse, for the graph and for each database's refresh history.
     */
    Map<TableName, PipelineTable> pipelines(Set<TableName> tables) throws ReadFailure;

    /** Snowflake's own time, in whole milliseconds. It needs no warehouse. */
    Instant clock() throws ReadFailure;

    /**
     * Runs a subject's checks as the reader, and gives each one's count. Any number of these may run at once. A failure's
     * message holds nothing from the rows.
     *
     * @param unwanted completes if the answer is no longer needed, which ends the call early
     */
    default List<Long> count(CountQuery query, String subject, CompletionStage<?> unwanted) throws ReadFailure {
        List<List<Long>> rows = numbers(query.sql(), query.columns(), subject, unwanted);
        if (rows.size() != 1 || rows.get(0).stream().anyMatch(count -> count < 0)) {
            throw Row.unreadable("is not one row of counts");
        }
        return rows.get(0);
    }

    /** In the same way, a statement's rows of whole numbers, in these columns. */
    List<List<Long>> numbers(String sql, List<String> columns, String subject, CompletionStage<?> unwanted)
            throws ReadFailure;

    /** In the same way, the type of each of a table's columns. It reads no row. */
    Map<String, String> columns(TableName table, String subject, CompletionStage<?> unwanted) throws ReadFailure;
}
