package dev.landed.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.contract.Scratch.Row;
import dev.landed.snowflake.SqlText;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The assumptions about refresh history. */
final class HistoryChecks {

    private HistoryChecks() {}

    static void needsAWarehouse(Scratch account) throws SQLException {
        String sql = account.history("NAME => '$." + account.copyOf(account.source()) + "'");
        account.runWithoutWarehouse("SELECT 1");
        assertThatThrownBy(() -> account.runWithoutWarehouse(sql), "reading history without a warehouse")
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getErrorCode()).isIn(606, 608));
    }

    static void followsShow(Scratch account) throws SQLException {
        String table = account.copyOf(account.source());
        Instant first = account.show(table).time("data_timestamp");
        account.inHistory(table, account.refresh(table));
        assertThat(times(account.historyOf(table)))
                .as("history, once it has a later refresh")
                .contains(first);
    }

    static void matchesNames(Scratch account) throws SQLException {
        String source = account.source();
        String one = account.copyOf(source);
        String other = account.copyOf(source);
        account.inHistory(other, account.refresh(other));
        assertThat(ShowChecks.names(account.historyOf(one))).containsOnly(one);
        assertThat(ShowChecks.names(account.run(account.history("NAME_PREFIX => '$.', RESULT_LIMIT => 10000"))))
                .contains(one, other);
    }

    static void isBoundedByDataTime(Scratch account) throws SQLException {
        String table = account.copyOf(account.source());
        Instant middle = account.refresh(table);
        account.inHistory(table, account.refresh(table));
        String bounds = "NAME => '$.%s', DATA_TIMESTAMP_START => %s, DATA_TIMESTAMP_END => %s"
                .formatted(table, SqlText.time(middle.minusMillis(1)), SqlText.time(middle.plusMillis(2)));
        assertThat(times(account.run(account.history(bounds)))).containsExactly(middle);
    }

    static void showsEveryWrite(Scratch account) throws SQLException, IOException {
        String source = account.source();
        String table = account.copyOf(source);
        assertThat(wrote(account.inHistory(table, account.refresh(table))))
                .as("a refresh with no new data counts as a write")
                .isFalse();
        account.run("UPDATE $." + source + " SET amount = 11 WHERE id = 1");
        assertThat(wrote(account.inHistory(table, account.refresh(table))))
                .as("an update in place counts as a write")
                .isTrue();
    }

    static void marksAFailedInput(Scratch account) throws SQLException {
        String source = account.source();
        String above =
                account.dynamic("TARGET_LAG = DOWNSTREAM", "SELECT id, MOD(100, amount) AS rest FROM $." + source);
        String below = account.dynamic("TARGET_LAG = '1 minute'", "SELECT id FROM $." + above);
        account.run("UPDATE $." + source + " SET amount = 0");
        try {
            assertThat(blamesAnInput(firstFailure(account, below)))
                    .as("the failure below is put down to its input")
                    .isTrue();
            assertThat(blamesAnInput(firstFailure(account, above)))
                    .as("the failure above is put down to an input")
                    .isFalse();
        } finally {
            account.run("DROP DYNAMIC TABLE $." + below);
        }
    }

    static void refreshesFallOnAGrid(Scratch account) throws SQLException {
        String table = account.dynamic("TARGET_LAG = '1 minute'", "SELECT id FROM $." + account.source());
        try {
            List<Instant> ticks = account.eventually(
                    "three scheduled refreshes",
                    () -> Optional.of(times(account.historyOf(table).stream()
                                    .filter(row -> row.text("refresh_trigger").equals("SCHEDULED"))
                                    .toList()))
                            .filter(found -> found.size() >= 3));
            assertThat(ticks)
                    .allSatisfy(tick -> assertThat(
                                    Duration.between(ticks.get(0), tick).toMillis() % 48_000)
                            .as("milliseconds off the grid")
                            .isZero());
        } finally {
            account.run("DROP DYNAMIC TABLE $." + table);
        }
    }

    private static Row firstFailure(Scratch account, String table) throws SQLException {
        return account.eventually(
                table + " has a failed refresh",
                () -> account.historyOf(table).stream()
                        .filter(row -> row.text("state").endsWith("FAILED"))
                        .findFirst());
    }

    private static boolean blamesAnInput(Row row) {
        return row.text("state").startsWith("UPSTREAM_")
                || row.text("state_code").matches("UPSTREAM_.*|002753");
    }

    private static boolean wrote(Row row) throws IOException {
        JsonNode statistics = new ObjectMapper().readTree(row.text("statistics"));
        boolean noRows = statistics.path("numInsertedRows").asLong(1)
                        + statistics.path("numDeletedRows").asLong(1)
                == 0;
        return !row.text("refresh_action").equals("NO_DATA")
                && !(row.text("refresh_action").equals("INCREMENTAL") && noRows);
    }

    private static List<Instant> times(List<Row> rows) {
        return rows.stream().map(row -> row.time("data_timestamp")).toList();
    }
}
