package dev.landed.snowflake;

import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Any row of the refresh history. One that is no success still counts towards the limit on rows. */
record HistoryRow(@Nullable Instant dataTimestamp, @Nullable SucceededRefresh success) {

    static HistoryRow read(Row row) throws SQLException, ReadFailure {
        Instant dataTimestamp = row.time("data_timestamp");
        boolean succeeded = row.word("state").equals("SUCCEEDED");
        return new HistoryRow(
                dataTimestamp, succeeded && dataTimestamp != null ? SucceededRefresh.read(row, dataTimestamp) : null);
    }
}
