package dev.landed.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LifecycleTest extends OnAnAccount {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final SimulatedTable table = snowflake.create("db.s.t");

    @Test
    void showsASlowRefreshOnlyOnceItCommitsAndAFailedOneNever() throws SQLException {
        List<Commit> commits = new CopyOnWriteArrayList<>();
        snowflake.onCommit(commits::add);
        table.refresh(RefreshOutcome.inserted(1).taking(MINUTE));
        assertThat(shown("data_timestamp")).isNull();

        pass(MINUTE.multipliedBy(2));
        table.refresh(RefreshOutcome.failed());

        assertThat(shown("data_timestamp")).isEqualTo(START);
        assertThat(commits).containsExactly(new Commit("DB.S.T", START.plus(MINUTE), START, "INCREMENTAL"));
    }

    @Test
    void playsAnIdleDayWhenTheClockJumps() throws SQLException {
        table.schedule(Schedule.every(Duration.ofSeconds(48)).noData(1));

        pass(Duration.ofDays(1));

        List<Object> actions =
                client.column("REFRESH_ACTION", history("RESULT_LIMIT => 10000") + " ORDER BY data_timestamp");
        assertThat(actions).hasSize(1800).startsWith("INCREMENTAL");
        assertThat(actions.subList(1, 1800)).containsOnly("NO_DATA");
        assertThat(shown("data_timestamp")).isEqualTo(START.plus(Duration.ofDays(1)));
    }

    @Test
    void skipsATickThatComesDuringARefresh() throws SQLException {
        table.schedule(Schedule.every(MINUTE).taking(Spread.fixed(Duration.ofSeconds(90))));

        pass(MINUTE.multipliedBy(3));

        assertThat(client.column("STATE", history("") + " ORDER BY data_timestamp"))
                .containsExactly("SUCCEEDED", "SKIPPED", "EXECUTING");
    }

    @Test
    void suspendsAfterFiveScheduledFailuresAndSaysWhy() throws SQLException {
        table.schedule(Schedule.every(MINUTE).failing(1));

        pass(MINUTE.multipliedBy(9));

        assertThat(client.rows(history("ERROR_ONLY => TRUE"))).hasSize(5);
        assertThat(shown("last_suspended_on")).isEqualTo(START.plus(MINUTE.multipliedBy(5)));
        for (String function : List.of("dynamic_tables(NAME => 'db.s.t')", "dynamic_table_graph_history()")) {
            assertThat(client.column(
                            "WHY",
                            "SELECT scheduling_state:reason_code::string AS why FROM TABLE(db.information_schema."
                                    + function + ") WHERE name IN ('T', 'U') AND schema_name = 'S'"))
                    .containsExactly("SUSPENDED_DUE_TO_ERRORS");
        }
        table.resume();
        assertThat(shown("scheduling_state")).isEqualTo("ACTIVE");
    }

    @Test
    void aReplacedTableIsNewAndEmptyAndUndropBringsTheOldOneBack() throws SQLException {
        Instant refreshed = table.refresh();

        table.replace();
        assertThat((Instant) shown("created_on")).isAfter(START);
        assertThat(shown("data_timestamp")).isNull();

        table.rename("db.s.u");
        table.undrop();
        assertThat(shown("created_on")).isEqualTo(START);
        assertThat(shown("data_timestamp")).isEqualTo(refreshed);
    }

    @Test
    void timestampsTravelWithASwapAndHistoryStaysUnderTheOldName() throws SQLException {
        Instant refreshed = table.refresh();
        snowflake.create("db.s.u");

        table.swapWith("db.s.u");

        assertThat(client.column("data_timestamp", SHOW)).containsExactly(null, refreshed);
        assertThat(client.column("NAME", history(""))).containsExactly("T");
    }

    @Test
    void aRevokedTableIsHiddenUntilGranted() throws SQLException {
        table.revoke().refresh();
        assertThat(client.rows(SHOW)).isEmpty();
        assertThat(client.rows(history(""))).isEmpty();
        assertThat(client.codeOf("SELECT SYSTEM$LAST_CHANGE_COMMIT_TIME('db.s.t')"))
                .isEqualTo(2003);

        table.grant();
        assertThat(shown("data_timestamp")).isEqualTo(START);
    }

    @Test
    void noDataMovesShowButNotTheTokenUnlessToldOtherwise() throws SQLException {
        table.refresh();
        long token = table.commitToken();
        Instant idle = table.refresh(RefreshOutcome.noData());
        assertThat(shown("data_timestamp")).isEqualTo(idle);
        assertThat(table.commitToken()).isEqualTo(token);

        snowflake.enable(Quirk.SHOW_IGNORES_NO_DATA, Quirk.COMMIT_TOKEN_MOVES_ON_NO_DATA);
        assertThat(table.refresh(RefreshOutcome.noData())).isAfter(idle);
        assertThat(shown("data_timestamp")).isEqualTo(idle);
        assertThat(table.commitToken()).isGreaterThan(token);
    }

    @Test
    void aViewsTokenFollowsWritesToItsSources() throws SQLException {
        SimulatedTable plain = snowflake.createPlainTable("db.s.\"o'clock\"");
        long before = snowflake.createView("db.s.v", plain.name()).commitToken();

        long after = plain.write().commitToken();

        assertThat(after).isGreaterThan(before);
        assertThat(
                        client.rows(
                                "SELECT SYSTEM$LAST_CHANGE_COMMIT_TIME('db.s.v') AS v, system$last_change_commit_time('db.s.\"o''clock\"') \"p\""))
                .containsExactly(Map.of("V", after, "p", after));
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    private Object shown(String column) throws SQLException {
        return client.column(column, SHOW).get(0);
    }
}
