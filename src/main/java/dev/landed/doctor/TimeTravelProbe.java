package dev.landed.doctor;

import dev.landed.check.CheckQuery;
import dev.landed.check.DataCheck;
import dev.landed.check.Expectation;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Asks which rows Time Travel shows at a refresh's data timestamp, which lies before its commit. If they are still the
 * earlier refresh's, Time Travel follows commits, and the rows at an event's as_of can never change.
 */
final class TimeTravelProbe {
    private static final String QUESTION = "time-travel-follows-commit";

    /** Each try wakes the reader's warehouse. */
    private static final int MOST_TRIES = 3;

    private final @Nullable Account reader;

    /** Each table's latest version, as it was first seen. */
    private final Map<TableName, TableState.Filled> seen = new HashMap<>();

    private int tries;
    private int earlierRows;
    private int laterRows;
    private String whyUnknown = "No refresh changed a table's number of rows.";

    /** @param reader null if none is configured */
    TimeTravelProbe(@Nullable Account reader) {
        this.reader = reader;
    }

    void saw(ListedTable table) {
        if (reader == null || !(table.reading() instanceof TableState.Filled now)) {
            return;
        }
        TableState.Filled before = seen.get(table.name());
        if (before != null && before.version().equals(now.version())) {
            return;
        }
        seen.put(table.name(), now);
        if (before != null
                && tries < MOST_TRIES
                && before.version().generation().equals(now.version().generation())
                && !Objects.equals(before.rows(), now.rows())) {
            tries++;
            compare(reader, table.name(), before, now);
        }
    }

    Answer answer() {
        if (reader == null) {
            return Answer.unknown(QUESTION, "It needs snowflake.reader.");
        }
        if (earlierRows + laterRows == 0) {
            return Answer.unknown(QUESTION, whyUnknown);
        }
        return Answer.of(
                QUESTION,
                laterRows == 0,
                "At their data timestamps, %d of %d refreshes did not show yet."
                        .formatted(earlierRows, earlierRows + laterRows));
    }

    private void compare(Account snowflake, TableName table, TableState.Filled before, TableState.Filled now) {
        DataCheck everyRow = new DataCheck(
                "rows", table, new Expectation.NoRows("SELECT 1 AS one FROM {{ table }}"), null, 0, false);
        try {
            Long rows = snowflake
                    .count(
                            new CheckQuery(
                                    List.of(everyRow), now.dataTimestamp().orElseThrow(), false),
                            "probe",
                            new CompletableFuture<>())
                    .get(0);
            earlierRows += rows.equals(before.rows()) ? 1 : 0;
            laterRows += rows.equals(now.rows()) ? 1 : 0;
            whyUnknown = "The counts matched neither refresh.";
        } catch (ReadFailure failure) {
            whyUnknown = "The reader's count failed with error " + failure.code() + ".";
        }
    }
}
