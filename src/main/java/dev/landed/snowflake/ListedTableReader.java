package dev.landed.snowflake;

import dev.landed.base.time.Durations;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reads rows of {@code SHOW DYNAMIC TABLES}. Only the name and the two times must be there; the rest are hints. */
final class ListedTableReader implements Row.Reader<ListedTable> {
    private static final TableState UNFILLED = new TableState.Unfilled();

    private final Map<String, Optional<Duration>> lags = new HashMap<>();

    @Override
    public ListedTable read(Row row) throws SQLException, ReadFailure {
        if (schedulerDisabled(row)) {
            // Something else refreshes it. What SHOW then gives as its state and lag is not documented, so both are
            // ignored.
            return new ListedTable(row.table(), reading(row), null, false);
        }
        Optional<Duration> lag = lags.computeIfAbsent(row.word("target_lag"), ListedTableReader::lag);
        return new ListedTable(
                row.table(),
                reading(row),
                lag.orElse(null),
                row.word("scheduling_state").equals("SUSPENDED"),
                row.word("target_lag").equalsIgnoreCase("DOWNSTREAM"));
    }

    static boolean schedulerDisabled(Row row) throws SQLException {
        return row.word("scheduler").startsWith("DISABLE");
    }

    /** Nothing for DOWNSTREAM, for a table without a scheduler, and for words that we do not know. */
    static Optional<Duration> lag(String text) {
        try {
            return Optional.of(Durations.parse(text)).filter(lag -> !lag.isZero());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static TableState reading(Row row) throws SQLException, ReadFailure {
        Instant dataTimestamp = row.time("data_timestamp");
        if (dataTimestamp == null) {
            return UNFILLED;
        }
        Instant createdOn = row.time("created_on");
        if (createdOn == null) {
            return new TableState.Unreachable(
                    "SHOW lists it with no created_on, so a replace could not be told from a refresh.");
        }
        return new TableState.Filled(
                new Version.Refresh(createdOn, dataTimestamp), row.count("rows"), row.count("bytes"));
    }
}
