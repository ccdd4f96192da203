package dev.landed.simulation;

import dev.landed.snowflake.Account;
import dev.landed.snowflake.HistoryRequest;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.PipelineTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.Refresh;
import dev.landed.snowflake.TableName;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;

/** An account for a configuration that asks Snowflake for nothing but its dynamic tables. */
interface ListingOnly extends Account {

    @Override
    default List<ListedTable> commitTokens(Set<TableName> tables) throws ReadFailure {
        throw new UnsupportedOperationException();
    }

    @Override
    default void history(HistoryRequest request, BiConsumer<TableName, Refresh> sink) throws ReadFailure {
        throw new UnsupportedOperationException();
    }

    @Override
    default Map<TableName, String> suspensionReasons(Set<TableName> tables) {
        throw new UnsupportedOperationException();
    }

    @Override
    default Map<TableName, PipelineTable> pipelines(Set<TableName> tables) {
        return Map.of();
    }

    @Override
    default Instant clock() throws ReadFailure {
        throw new ReadFailure(ReadFailure.Kind.NETWORK, "This account has no clock");
    }

    @Override
    default List<List<Long>> numbers(String sql, List<String> columns, String subject, CompletionStage<?> unwanted) {
        throw new UnsupportedOperationException();
    }

    @Override
    default Map<String, String> columns(TableName table, String subject, CompletionStage<?> unwanted) {
        throw new UnsupportedOperationException();
    }
}
