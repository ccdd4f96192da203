package dev.landed.snowflake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Quirk;
import dev.landed.simulator.Schedule;
import dev.landed.simulator.SimulatedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class PipelineReadTest extends OnASimulator {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final TableName BRONZE = TableName.parse("db.raw.\"bronze.v2\"");
    private static final TableName SILVER = TableName.parse("db.s.silver");
    private static final TableName GOLD = TableName.parse("db.s.gold");

    private final SimulatedTable source = snowflake.createPlainTable("db.raw.source");
    private final SimulatedTable bronze = snowflake.create(BRONZE.toString()).reads(source.name());
    private final SimulatedTable silver =
            snowflake.create("db.s.silver").alter("target_lag", "DOWNSTREAM").reads(bronze.name());
    private final SimulatedTable gold =
            snowflake.create("db.s.gold").reads("db.s.silver").schedule(Schedule.every(MINUTE));

    static Stream<List<Quirk>> readings() {
        return Stream.of(
                List.of(),
                List.of(Quirk.UPSTREAM_STATE_IS_FAILED, Quirk.QUALIFIED_NAME_IS_UNQUOTED),
                Stream.of(Quirk.values())
                        .filter(quirk -> quirk != Quirk.SHOW_MOVES_AT_REFRESH_START)
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("readings")
    void twoWarehouseStatementsTellOwnTroubleFromInherited(List<Quirk> quirks) throws ReadFailure {
        snowflake.enable(quirks.toArray(Quirk[]::new));
        snowflake.create("db.s.unrelated");
        Instant good = gold.refresh();
        bronze.breakWith(100038, "Numeric value 'n/a' is not recognized");
        pass(MINUTE.multipliedBy(10));

        Map<TableName, PipelineTable> read = account(JdbcAccount.MOST_ROWS).pipelines(Set.of(GOLD));

        assertThat(read).containsOnlyKeys(BRONZE, SILVER, GOLD);
        assertThat(read.get(SILVER).inputs()).containsExactly(new PipelineTable.Upstream(BRONZE, false));
        PipelineTable root = read.get(BRONZE);
        assertThat(root.inputs()).isEmpty();
        assertThat(root.dataTimestamp()).isEqualTo(good);
        assertThat(root.suspension())
                .isEqualTo(new PipelineTable.Suspension("SUSPENDED_DUE_TO_ERRORS", START.plusSeconds(300)));
        assertThat(root.failure().since()).isBetween(START.plusSeconds(59), START.plusSeconds(60));
        assertThat(root.failure().message()).startsWith("A value is not a valid number (error 100038).");
        assertThat(root.failure().queryId()).isNotBlank();
        assertThat(read.values())
                .filteredOn(table -> table.suspension().own()
                        || (table.failure() != null && table.failure().own()))
                .containsExactly(root);
        assertThat(sent())
                .filteredOn(sql -> sql.startsWith("SELECT"))
                .hasSize(2)
                .noneMatch(sql -> sql.contains("QUERY_TEXT"));
    }

    @Test
    void aFailureBeforeTheLastSuccessIsOverAndACutHistoryIsDivided() throws ReadFailure {
        bronze.breakWith(904, "old");
        pass(MINUTE.multipliedBy(4));
        bronze.repair();
        pass(MINUTE);
        silver.breakWith(2003, "new");
        pass(MINUTE.multipliedBy(4));

        Map<TableName, PipelineTable> read = account(5).pipelines(Set.of(GOLD));

        assertThat(read.get(BRONZE).failure()).isNull();
        assertThat(read.get(SILVER).failure().since()).isEqualTo(START.plus(MINUTE.multipliedBy(6)));
        assertThat(read.get(SILVER).failure().message()).isEqualTo("new");
        assertThat(read.get(GOLD).failure().own()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPH_NAMES_UNGRANTED_TABLES", "QUALIFIED_NAME_IS_UNQUOTED"})
    void aTableThatIsNotGrantedIsNamedAsAnInputAndHasNoEntry(Quirk quirk) throws ReadFailure {
        snowflake.enable(quirk);
        bronze.revoke();

        Map<TableName, PipelineTable> read = account().pipelines(Set.of(GOLD, TableName.parse("nowhere.s.t")));

        assertThat(read).containsOnlyKeys(SILVER, GOLD);
        assertThat(read.get(SILVER).inputs()).containsExactly(new PipelineTable.Upstream(BRONZE, false));
    }

    @Test
    void aDownstreamTableComesWithTheTablesThatPullIt() throws ReadFailure {
        gold.suspend();

        Map<TableName, PipelineTable> read = account().pipelines(Set.of(SILVER));

        assertThat(read.get(SILVER).pulledBy()).containsExactly(GOLD);
        assertThat(read.get(GOLD).suspension().own()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"ACTIVE_IS_RUNNING, 1", "FUNCTIONS_SEE_ONE_DATABASE, 2"})
    void anotherDatabaseIsAskedOnlyIfTheGraphDidNotCoverIt(Quirk quirk, int graphs) throws ReadFailure {
        snowflake.enable(quirk);
        TableName report = TableName.parse(
                snowflake.create("bi.s.report").readsAcrossBoundary("db.s.gold").name());

        Map<TableName, PipelineTable> read = account().pipelines(Set.of(report));

        assertThat(read).containsOnlyKeys(report, GOLD, SILVER, BRONZE);
        assertThat(read.get(report).inputs()).containsExactly(new PipelineTable.Upstream(GOLD, true));
        assertThat(sent()).filteredOn(sql -> sql.contains("GRAPH_HISTORY")).hasSize(graphs);
    }
}
