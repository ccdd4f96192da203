package dev.landed.snowflake;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.table.Refresh;
import dev.landed.table.SqlText;
import dev.landed.table.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HistoryTest extends OnASimulator {
    private static final TableName ORDERS = TableName.parse("db.s.orders");

    private final SimulatedTable orders = snowflake.create("db.s.orders");
    private final Map<TableName, Instant> sinceFirstRefresh = Map.of(ORDERS, orders.refresh());

    @Test
    void onlySuccessesAfterTheMarkCountAndOnlySomeOfThemWrote() throws ReadFailure {
        List<Refresh> expected = List.of(
                new Refresh(later(RefreshOutcome.updated(1)), true),
                new Refresh(later(RefreshOutcome.noData()), false),
                new Refresh(later(RefreshOutcome.changed(0, 0)), false),
                new Refresh(later(RefreshOutcome.changed(0, 1)), true),
                new Refresh(later(RefreshOutcome.changed(0, 0).withAction("FULL")), true),
                new Refresh(later(RefreshOutcome.changed(0, 0).withAction("REINITIALIZE")), true));
        later(RefreshOutcome.failed());
        later(RefreshOutcome.inserted(1).taking(Duration.ofHours(1)));

        assertThat(account().history(sinceFirstRefresh)).isEqualTo(Map.of(ORDERS, expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A_NEW_ACTION | {"numInsertedRows": 0, "numDeletedRows": 0}
            ''           | {"numInsertedRows": 0, "numDeletedRows": 0}
            INCREMENTAL  | {"numInsertedRows": 0}
            INCREMENTAL  | {"numInsertedRows": "many", "numDeletedRows": 0}
            INCREMENTAL  | not JSON
            INCREMENTAL  | ''
            """)
    void whatCannotBeReadCountsAsAWrite(String action, String statistics) throws ReadFailure {
        String row = "SELECT 'DB' AS DATABASE_NAME, 'S' AS SCHEMA_NAME, 'T' AS NAME, 'SUCCEEDED' AS STATE, "
                + "CURRENT_TIMESTAMP() AS DATA_TIMESTAMP, CURRENT_TIMESTAMP() AS REFRESH_END_TIME, %s AS REFRESH_ACTION, %s AS STATISTICS";

        try (var session = new Session(settings(), snowflake::now)) {
            assertThat(session.query(
                            "test", row.formatted(SqlText.text(action), SqlText.text(statistics)), HistoryRow::success))
                    .extracting(read -> read.value().wrote())
                    .containsExactly(true);
        }
    }

    @Test
    void aDatabaseTakesOneStatementAndEachTableKeepsItsOwnMark() throws ReadFailure {
        Map<TableName, Instant> marks = new HashMap<>();
        Map<TableName, List<Refresh>> expected = new HashMap<>();
        for (String name : List.of("db.s.a", "db.s.b", "db.other.a")) {
            SimulatedTable table = snowflake.create(name);
            pass(Duration.ofMinutes(1));
            table.refresh();
            marks.put(TableName.parse(name), table.refresh());
            expected.put(TableName.parse(name), List.of(new Refresh(table.refresh(), true)));
        }

        assertThat(account(100).history(marks)).isEqualTo(expected);
        assertThat(sent()).hasSize(1);
    }

    @Test
    void anUpdateIsFoundBehindAnIdleRefreshAnd150OfOtherTables() throws ReadFailure {
        Instant update = later(RefreshOutcome.updated(1));
        Instant idle = later(RefreshOutcome.noData());
        SimulatedTable busy = snowflake.create("db.s.busy");
        for (int i = 0; i < 150; i++) {
            pass(Duration.ofSeconds(1));
            busy.refresh();
        }

        Map<TableName, List<Refresh>> history =
                account(100).history(Map.of(ORDERS, START, TableName.parse("db.s.busy"), START));

        assertThat(history.get(ORDERS)).containsExactly(new Refresh(update, true), new Refresh(idle, false));
        assertThat(history.get(TableName.parse("db.s.busy"))).hasSize(150);
    }

    static Stream<List<Quirk>> unknowns() {
        return Stream.of(
                List.of(),
                List.of(Quirk.HISTORY_CUTS_BY_NAME, Quirk.NANOSECOND_TIMESTAMPS),
                List.of(Quirk.HISTORY_EXCLUDES_START, Quirk.HISTORY_EXCLUDES_END, Quirk.FUNCTIONS_SEE_ONE_DATABASE),
                List.of(Quirk.values()));
    }

    @ParameterizedTest
    @MethodSource("unknowns")
    void aCutResultIsDividedUntilEveryRowIsSeenOnce(List<Quirk> quirks) throws ReadFailure {
        snowflake.enable(quirks.toArray(Quirk[]::new));
        Map<TableName, Instant> marks = new HashMap<>();
        Map<TableName, List<Refresh>> expected = new HashMap<>();
        for (String name : List.of("db.s.t1", "db.s.t10", "db.s.\"odd\"", "db.s2.t1", "other.s.t1")) {
            marks.put(TableName.parse(name), snowflake.create(name).refresh());
            expected.put(TableName.parse(name), new ArrayList<>());
        }
        for (int tick = 0; tick < 16; tick++) {
            later(RefreshOutcome.noData());
            expected.forEach((table, rows) ->
                    rows.add(new Refresh(snowflake.table(table.toString()).refresh(), true)));
        }

        assertThat(account().history(marks)).isEqualTo(expected);
    }

    @Test
    void moreTablesThanTheLimitMayShareOneDataTimestamp() throws ReadFailure {
        pass(Duration.ofMinutes(1));
        List<TableName> tables = create("db.s.t", 25);
        tables.forEach(table -> snowflake.table(table.toString()).refresh());

        assertThat(account()
                        .history(tables.stream().collect(toMap(table -> table, table -> START)))
                        .values())
                .hasSize(25)
                .allMatch(rows -> rows.size() == 1);
    }

    @Test
    void aResultThatCannotBeDividedIsAFailureAndNotAGuess() {
        pass(Duration.ofMinutes(1));
        create("db.s.t", FEW_ROWS)
                .forEach(table -> snowflake.table(table.toString()).refresh());

        assertThat(failureOf(() -> account().history(Map.of(TableName.parse("db.s.\"odd\""), START)))
                        .kind())
                .isEqualTo(ReadFailure.Kind.REPLY);
    }

    @Test
    void anOldMarkIsReadFromInsideTheSevenDaysKept() throws ReadFailure {
        pass(Duration.ofDays(9));
        Instant recent = later(RefreshOutcome.inserted(1));

        assertThat(account().history(sinceFirstRefresh).get(ORDERS)).containsExactly(new Refresh(recent, true));
    }

    @Test
    void aMissingDatabaseHasNoRowsAndFailsNoOther() throws ReadFailure {
        Instant write = later(RefreshOutcome.inserted(1));
        TableName gone = TableName.parse("gone.s.t");

        assertThat(account().history(Map.of(ORDERS, START, gone, START)))
                .isEqualTo(Map.of(ORDERS, List.of(new Refresh(write, true)), gone, List.of()));
    }

    @Test
    void aPassingErrorIsTriedThreeTimes() throws ReadFailure {
        later(RefreshOutcome.inserted(1));
        JdbcAccount account = account();
        snowflake.inject(Fault.error(90030).times(2));
        assertThat(account.history(sinceFirstRefresh).get(ORDERS)).hasSize(1);

        snowflake.inject(Fault.error(90030));
        assertThat(failureOf(() -> account.history(sinceFirstRefresh))).hasMessageContaining("090030");
        assertThat(sent()).hasSize(6);
    }

    @Test
    void withoutAWarehouseTheFailureSaysToNameOne() {
        warehouse = null;

        ReadFailure failure = failureOf(() -> account().history(sinceFirstRefresh));

        assertThat(failure.kind()).isEqualTo(ReadFailure.Kind.WAREHOUSE);
        assertThat(failure).hasMessageContaining("snowflake.warehouse");
        assertThat(sent()).hasSize(1);
    }

    @Test
    void suspensionReasonsAreFoundPastTheLimit() throws ReadFailure {
        create("db.s.a", 12);
        snowflake.create("db.s.y").suspend("SUSPENDED_DUE_TO_ERRORS");
        snowflake.create("db.s.z").suspend();
        TableName failed = TableName.parse("db.s.y");

        assertThat(account().suspensionReasons(Set.of(failed, ORDERS, TableName.parse("gone.s.t"))))
                .isEqualTo(Map.of(failed, "SUSPENDED_DUE_TO_ERRORS"));
    }

    private Instant later(RefreshOutcome outcome) {
        pass(Duration.ofSeconds(48));
        return orders.refresh(outcome);
    }
}
