package dev.landed.snowflake;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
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

        assertThat(history(account(), sinceFirstRefresh)).isEqualTo(Map.of(ORDERS, expected));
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

        assertThat(history(account(100), marks)).isEqualTo(expected);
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
                history(account(100), Map.of(ORDERS, START, TableName.parse("db.s.busy"), START));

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

        assertThat(history(account(), marks)).isEqualTo(expected);
    }

    @Test
    void moreTablesThanTheLimitMayShareOneDataTimestamp() throws ReadFailure {
        pass(Duration.ofMinutes(1));
        List<TableName> tables = create("db.s.t", 25);
        tables.forEach(table -> snowflake.table(table.toString()).refresh());

        assertThat(history(account(), tables.stream().collect(toMap(table -> table, table -> START)))
                        .values())
                .hasSize(25)
                .allMatch(rows -> rows.size() == 1);
    }

    @Test
    void aResultThatCannotBeDividedIsAFailureAndNotAGuess() {
        pass(Duration.ofMinutes(1));
        create("db.s.t", FEW_ROWS)
                .forEach(table -> snowflake.table(table.toString()).refresh());

        assertThat(failureOf(() -> history(account(), Map.of(TableName.parse("db.s.\"odd\""), START)))
                        .kind())
                .isEqualTo(ReadFailure.Kind.REPLY);
    }

    @Test
    void anOldMarkIsReadFromInsideTheSevenDaysKept() throws ReadFailure {
        pass(Duration.ofDays(9));
        Instant recent = later(RefreshOutcome.inserted(1));

        assertThat(history(account(), sinceFirstRefresh).get(ORDERS)).containsExactly(new Refresh(recent, true));
    }

    @Test
    void aMissingDatabaseHasNoRowsAndFailsNoOther() throws ReadFailure {
        Instant write = later(RefreshOutcome.inserted(1));
        TableName gone = TableName.parse("gone.s.t");

        assertThat(history(account(), Map.of(ORDERS, START, gone, START)))
                .isEqualTo(Map.of(ORDERS, List.of(new Refresh(write, true)), gone, List.of()));
    }

    @Test
    void aPassingErrorIsTriedThreeTimes() throws ReadFailure {
        later(RefreshOutcome.inserted(1));
        JdbcAccount account = account();
        snowflake.inject(Fault.error(90030).times(2));
        assertThat(history(account, sinceFirstRefresh).get(ORDERS)).hasSize(1);

        snowflake.inject(Fault.error(90030));
        assertThat(failureOf(() -> history(account, sinceFirstRefresh))).hasMessageContaining("090030");
        assertThat(sent()).hasSize(6);
    }

    @Test
    void withoutAWarehouseTheFailureSaysToNameOne() {
        warehouse = null;

        ReadFailure failure = failureOf(() -> history(account(), sinceFirstRefresh));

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

    @ParameterizedTest
    @MethodSource("unknowns")
    void aPlannedRoundReadsEveryRowAndHardlyAnyTwice(List<Quirk> quirks) throws ReadFailure {
        snowflake.enable(quirks.toArray(Quirk[]::new));
        List<TableName> tables = create("db.s.t", 120);
        JdbcAccount account = account(100);
        Instant start = snowflake.now();
        tick(tables, 10);

        assertThat(history(account, from(start, tables), account.dynamicTables(scope("db.s.*")))
                        .values())
                .hasSize(120)
                .allMatch(rows -> rows.size() == 10);
        assertThat(snowflake.historyRowsServed()).isLessThan(1_200 * 6 / 5);
    }

    @Test
    void aSlowTableDoesNotMakeItsQuickNeighboursBeReadFromFarBack() throws ReadFailure {
        List<TableName> quick = create("db.s.t", 10);
        SimulatedTable slow = snowflake.create("db.s.t1_daily").alter("target_lag", "1 day");
        tick(quick, 50);
        Instant write = slow.refresh();
        tick(quick, 50);
        Map<TableName, Instant> after = from(snowflake.now(), quick);
        after.put(TableName.parse(slow.name()), START);
        tick(quick, 20);
        JdbcAccount account = account(100);

        var rows = history(account, after, account.dynamicTables(scope("db.s.*")));

        assertThat(rows.remove(TableName.parse(slow.name()))).containsExactly(new Refresh(write, true));
        assertThat(rows.values()).allMatch(own -> own.size() == 20);
        assertThat(snowflake.historyRowsServed()).isLessThan(200 * 6 / 5);
    }

    @Test
    void tablesThatRefreshMoreOftenThanTheirLagsSayGetSmallerPartsInLaterRounds() throws ReadFailure {
        List<TableName> tables = create("db.s.t", 10);
        tables.forEach(table -> snowflake.table(table.toString()).alter("target_lag", "2 minutes"));
        JdbcAccount account = account(100);
        List<Long> served = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            Map<TableName, Instant> after = from(snowflake.now(), tables);
            tick(tables, 40);
            long before = snowflake.historyRowsServed();
            assertThat(history(account, after, account.dynamicTables(scope("db.s.*")))
                            .values())
                    .allMatch(rows -> rows.size() == 40);
            served.add(snowflake.historyRowsServed() - before);
        }

        assertThat(served.get(0)).isGreaterThan(600);
        assertThat(served.get(2)).isLessThan(400 * 6 / 5);
    }

    @Test
    void oneRoundThatDoesNotFitMakesOnlyTheNextOneDearer() throws ReadFailure {
        List<TableName> tables = create("db.s.t", 10);
        JdbcAccount account = account(100);
        List<Long> statements = new ArrayList<>();
        for (int round = 0; round < 4; round++) {
            Map<TableName, Instant> after = from(snowflake.now(), tables);
            for (int byHand = 0; round == 1 && byHand < 5; byHand++) {
                pass(Duration.ofSeconds(1));
                tables.forEach(table -> snowflake.table(table.toString()).refresh());
            }
            tick(tables, 40);
            List<ListedTable> listed = account.dynamicTables(scope("db.s.*"));
            long before = account.statements();
            history(account, after, listed);
            statements.add(account.statements() - before);
        }

        assertThat(statements.subList(1, 3)).allMatch(count -> count > statements.get(0));
        assertThat(statements.get(3)).isEqualTo(statements.get(0));
    }

    private void tick(List<TableName> tables, int times) {
        for (int i = 0; i < times; i++) {
            pass(Duration.ofSeconds(47));
            tables.forEach(table -> snowflake.table(table.toString()).refresh());
            pass(Duration.ofSeconds(1));
        }
    }

    private static Map<TableName, Instant> from(Instant start, List<TableName> tables) {
        return new HashMap<>(tables.stream().collect(toMap(table -> table, table -> start)));
    }

    private Instant later(RefreshOutcome outcome) {
        pass(Duration.ofSeconds(48));
        return orders.refresh(outcome);
    }
}
