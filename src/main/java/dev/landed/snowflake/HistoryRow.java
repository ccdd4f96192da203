package dev.landed.snowflake;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.trigger.TableName;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row of {@code DYNAMIC_TABLE_REFRESH_HISTORY}. Only one that succeeded has changed what readers see. */
record HistoryRow(TableName table, @Nullable Instant dataTimestamp, boolean succeeded, String action, boolean wrote) {

    static HistoryRow read(Row row) throws SQLException, ReadFailure {
        String action = row.word("refresh_action");
        boolean wrote = switch (action) {
            case "NO_DATA" -> false;
            case "INCREMENTAL", "CUSTOM_INCREMENTAL" -> !provesNoWrite(row.object("statistics"));
            // FULL, REINITIALIZE, and whatever Snowflake adds: a spare run is better than a lost one.
            default -> true;
        };
        return new HistoryRow(
                row.table(), row.time("data_timestamp"), row.word("state").equals("SUCCEEDED"), action, wrote);
    }

    private static boolean provesNoWrite(JsonNode statistics) {
        return Stream.of("numInsertedRows", "numDeletedRows")
                .map(statistics::path)
                .allMatch(count -> count.isNumber() && count.doubleValue() == 0);
    }
}
