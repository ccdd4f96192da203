package dev.landed.snowflake;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A SUCCEEDED row of {@code DYNAMIC_TABLE_REFRESH_HISTORY}. No other kind changes what readers see.
 *
 * @param noData whether Snowflake found its sources unchanged, and ran nothing
 */
public record SucceededRefresh(
        TableName table, Instant dataTimestamp, @Nullable Instant endedAt, boolean noData, boolean wrote) {

    static SucceededRefresh read(Row row, Instant dataTimestamp) throws SQLException, ReadFailure {
        String action = row.word("refresh_action");
        boolean wrote = switch (action) {
            case "NO_DATA" -> false;
            case "INCREMENTAL", "CUSTOM_INCREMENTAL" -> !provesNoWrite(row.object("statistics"));
            // FULL, REINITIALIZE, and whatever Snowflake adds: count them as writes, since an extra run does less harm
            // than a missed one.
            default -> true;
        };
        return new SucceededRefresh(
                row.table(), dataTimestamp, row.time("refresh_end_time"), action.equals("NO_DATA"), wrote);
    }

    private static boolean provesNoWrite(JsonNode statistics) {
        return Stream.of("numInsertedRows", "numDeletedRows")
                .map(statistics::path)
                .allMatch(count -> count.isNumber() && count.doubleValue() == 0);
    }
}
