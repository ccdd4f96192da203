package dev.landed.snowflake;

import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Any row of the refresh history. One that is of no interest still counts towards the limit on rows.
 *
 * @param value what the reader made of it, or null if it is of no interest
 */
record HistoryRow<T>(
        TableName table,
        @Nullable Instant dataTimestamp,
        @Nullable T value) {

    /** Snowflake's error for a refresh that failed because that of an input did. */
    private static final String INPUT_FAILED = "002753";

    static HistoryRow<SucceededRefresh> success(Row row) throws SQLException, ReadFailure {
        Instant dataTimestamp = row.time("data_timestamp");
        boolean succeeded = row.word("state").equals("SUCCEEDED");
        return new HistoryRow<>(
                row.table(),
                dataTimestamp,
                succeeded && dataTimestamp != null ? SucceededRefresh.read(row, dataTimestamp) : null);
    }

    /** Snowflake's guides put the word UPSTREAM in the state, in the code or in both. */
    static HistoryRow<PipelineTable.Failure> failure(Row row, ErrorText errorText) throws SQLException, ReadFailure {
        Instant dataTimestamp = row.time("data_timestamp");
        if (dataTimestamp == null) {
            return new HistoryRow<>(row.table(), null, null);
        }
        String state = row.word("state");
        String code = row.word("state_code");
        boolean own = !state.startsWith("UPSTREAM_") && !code.startsWith("UPSTREAM_") && !code.equals(INPUT_FAILED);
        return new HistoryRow<>(
                row.table(),
                dataTimestamp,
                new PipelineTable.Failure(
                        own,
                        dataTimestamp,
                        state,
                        code,
                        errorText.ofRefresh(code, row.text("state_message")),
                        row.text("query_id")));
    }
}
