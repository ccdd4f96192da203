package dev.landed.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class PipelineTest extends OnAnAccount {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final SimulatedTable bronze = snowflake.create("db.s.bronze").schedule(Schedule.every(MINUTE));
    private final SimulatedTable silver =
            snowflake.create("db.s.silver").alter("target_lag", "DOWNSTREAM").reads("db.s.bronze");
    private final SimulatedTable gold =
            snowflake.create("db.s.gold").reads("db.s.silver").schedule(Schedule.every(MINUTE.multipliedBy(2)));

    @Test
    void aTickRefreshesEachInputOnceAtOneDataTimestampAndCommitsInOrder() {
        bronze.schedule(Schedule.every(MINUTE).taking(Spread.fixed(Duration.ofSeconds(5))));
        silver.schedule(Schedule.NEVER.taking(Spread.fixed(Duration.ofSeconds(10))));
        snowflake
                .create("db.s.other")
                .reads("db.s.silver", "db.s.bronze")
                .schedule(Schedule.every(MINUTE.multipliedBy(2)));
        List<String> commits = new CopyOnWriteArrayList<>();
        snowflake.onCommit(commit -> commits.add("%s of %ds at %ds"
                .formatted(
                        commit.table(),
                        Duration.between(START, commit.dataTimestamp()).toSeconds(),
                        Duration.between(START, commit.at()).toSeconds())));

        pass(Duration.ofSeconds(150));
        snowflake.now();

        assertThat(commits)
                .containsExactly(
                        "DB.S.BRONZE of 60s at 65s",
                        "DB.S.BRONZE of 120s at 125s",
                        "DB.S.SILVER of 120s at 135s",
                        "DB.S.GOLD of 120s at 135s",
                        "DB.S.OTHER of 120s at 135s");
    }

    @Test
    void aManualRefreshGoesUpstreamOnlyAndStopsAtADisabledScheduler() {
        Instant shared = silver.refresh();
        assertThat(bronze.dataTimestamp()).contains(shared);
        assertThat(gold.dataTimestamp()).isEmpty();

        silver.alter("scheduler", "DISABLE");
        pass(Duration.ofSeconds(1));
        gold.refresh();

        assertThat(List.of(bronze.dataTimestamp(), silver.dataTimestamp())).containsOnly(Optional.of(shared));
    }

    @Test
    void failuresSpreadDownAndTheFifthSuspendsAllBelowButNotAcrossABoundary() throws SQLException {
        SimulatedTable apart = snowflake
                .create("db.s.apart")
                .readsAcrossBoundary("db.s.bronze")
                .schedule(Schedule.every(MINUTE));
        bronze.breakWith(91930, "Change tracking is off");

        pass(MINUTE.multipliedBy(10));

        assertThat(outcomes("bronze")).hasSize(5).containsOnly("FAILED 091930 Change tracking is off");
        assertThat(outcomes("gold"))
                .hasSize(2)
                .containsOnly(
                        "UPSTREAM_FAILED UPSTREAM_FAILURE Skipped, because the refresh of the input DB.S.SILVER failed.");
        assertThat(reasons())
                .containsExactly(
                        null,
                        "SUSPENDED_DUE_TO_ERRORS",
                        "UPSTREAM_SUSPENDED_DUE_TO_ERRORS",
                        "UPSTREAM_SUSPENDED_DUE_TO_ERRORS");
        assertThat(client.column("scheduling_state", SHOW))
                .containsExactly("ACTIVE", "SUSPENDED", "SUSPENDED", "SUSPENDED");
        assertThat(apart.dataTimestamp()).contains(snowflake.now());
        assertThatThrownBy(gold::resume).hasMessageContaining("a table upstream is suspended");

        bronze.repair().resume();
        assertThat(gold.dataTimestamp()).isEmpty();
        pass(MINUTE.multipliedBy(2));
        assertThat(gold.dataTimestamp()).contains(snowflake.now());
    }

    @Test
    void upstreamFailuresDoNotCountTowardsASuspension() throws SQLException {
        bronze.schedule(Schedule.NEVER).breakWith(100051, "Division by zero");
        pass(MINUTE.multipliedBy(8));
        bronze.resume();
        pass(MINUTE.multipliedBy(8));

        assertThat(outcomes("gold")).hasSize(8);
        assertThat(reasons()).containsOnlyNulls();
    }

    @Test
    void aResumeLeavesATableThatAUserSuspended() throws SQLException {
        gold.suspend();
        bronze.suspend();
        assertThat(reasons()).containsExactly("USER_SUSPENDED", "USER_SUSPENDED", "UPSTREAM_USER_SUSPENDED");

        bronze.resume();

        assertThat(reasons()).containsExactly(null, "USER_SUSPENDED", null);
    }

    @Test
    void aTickIsSkippedWhileAnInputIsBusyAndFailsWhenOneIsGone() throws SQLException {
        bronze.schedule(Schedule.NEVER).refresh(RefreshOutcome.inserted(1).taking(MINUTE.multipliedBy(3)));
        pass(MINUTE.multipliedBy(3));
        silver.drop();
        pass(MINUTE);

        assertThat(outcomes("gold"))
                .containsExactly(
                        "FAILED 002037 Object 'DB.S.SILVER' does not exist or not authorized.",
                        "SKIPPED NOT_EFFECTIVE_TICK_TO_REFRESH null");
    }

    @Test
    void theGuidesOtherReadingsAreQuirks() throws SQLException {
        bronze.breakWith(100051, "Division by zero");
        gold.refresh();
        snowflake.enable(
                Quirk.UPSTREAM_STATE_IS_FAILED,
                Quirk.UPSTREAM_CODE_IS_UPSTREAM_FAILED,
                Quirk.UPSTREAM_MESSAGE_IS_GENERIC);
        assertThat(outcomes("gold"))
                .containsExactly("FAILED UPSTREAM_FAILED Skipped, because the refresh of an input failed.");

        snowflake.enable(
                Quirk.UPSTREAM_MESSAGE_IS_EMPTY, Quirk.UNRUN_REFRESH_HAS_NO_QUERY_ID, Quirk.ERROR_ONLY_OMITS_UPSTREAM);
        assertThat(outcomes("gold")).containsExactly("FAILED UPSTREAM_FAILED null");
        assertThat(client.column("QUERY_ID", history("NAME => 'gold'"))).containsOnlyNulls();
        assertThat(client.column("NAME", history("ERROR_ONLY => TRUE"))).containsExactly("BRONZE");

        snowflake.enable(Quirk.INPUT_KIND_HAS_A_SPACE, Quirk.GRAPH_NAMES_UNGRANTED_TABLES);
        silver.revoke();
        assertThat(client.column(
                        "INPUTS", "SELECT inputs FROM TABLE(db.information_schema.dynamic_table_graph_history())"))
                .map(inputs -> String.valueOf(inputs).replaceAll("\\s\\s+|\\n", ""))
                .containsExactly("[ ]", "[ {\"kind\" : \"DYNAMIC TABLE\",\"name\" : \"DB.S.SILVER\"} ]", "null");
    }

    @Test
    void aCycleIsRefused() {
        assertThatThrownBy(() -> bronze.reads("db.s.gold")).hasMessageContaining("cycle");
    }

    @Test
    void theExampleScenarioSuspendsAPipelineAndRecovers() throws SQLException {
        Scenario.read(Path.of("config/scenarios/broken-pipeline.yaml")).playOn(snowflake);
        String shop = "SHOW DYNAMIC TABLES IN DATABASE shop";

        pass(MINUTE.multipliedBy(10));
        assertThat(client.column("scheduling_state", shop)).hasSize(32).containsOnly("SUSPENDED");
        pass(MINUTE.multipliedBy(10));
        assertThat(client.column("scheduling_state", shop)).containsOnly("ACTIVE");
    }

    private List<String> outcomes(String table) throws SQLException {
        return client.rows(history("NAME => '" + table + "'")).stream()
                .map(row -> row.get("STATE") + " " + row.get("STATE_CODE") + " " + row.get("STATE_MESSAGE"))
                .toList();
    }

    /** In the order of the names. */
    private List<Object> reasons() throws SQLException {
        return client.column(
                "R",
                "SELECT scheduling_state:reason_code::STRING AS r FROM TABLE(db.information_schema.dynamic_table_graph_history())");
    }
}
