package dev.landed.doctor;

import static dev.landed.doctor.Answer.Verdict.NO;
import static dev.landed.doctor.Answer.Verdict.UNKNOWN;
import static dev.landed.doctor.Answer.Verdict.YES;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.simulator.Fault;
import dev.landed.simulator.LoginKey;
import dev.landed.simulator.Quirk;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.Rows;
import dev.landed.simulator.Schedule;
import dev.landed.simulator.SimulatedTable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeTest extends DoctorFixture {
    private static final Schedule TICKS = Schedule.every(Duration.ofSeconds(48));
    private static final Map<String, Answer.Verdict> USUAL = Map.of(
            "columns-present",
            YES,
            "words-known",
            YES,
            "show-needs-warehouse",
            NO,
            "token-needs-warehouse",
            NO,
            "history-needs-warehouse",
            YES,
            "show-moves-on-no-data",
            YES,
            "history-lags-show",
            NO,
            "token-moves-on-no-data",
            NO,
            "refreshes-on-grid",
            YES,
            "time-travel-follows-commit",
            UNKNOWN);

    private final SimulatedTable idle = snowflake.create("shop.gold.orders");
    private final SimulatedTable busy = snowflake.create("shop.gold.clicks");
    private List<Answer> answers = List.of();

    @BeforeEach
    void tick() {
        warehouse = "small_wh";
        idle.schedule(TICKS.noData(1)).refresh();
        busy.schedule(TICKS).refresh();
    }

    @Test
    void anAccountThatBehavesAsWeExpect() throws InterruptedException {
        assertThat(probe()).isEqualTo(USUAL);

        assertThat(report()).contains("Lag 1m: every 48s.", "States: ACTIVE.");
        assertThat(Probe.finished(answers)).isTrue();
        assertThat(notices).singleElement().asString().contains("may wake");
    }

    @ParameterizedTest
    @CsvSource({
        "SHOW_IGNORES_NO_DATA, show-moves-on-no-data, NO",
        "COMMIT_TOKEN_MOVES_ON_NO_DATA, token-moves-on-no-data, YES",
        "FUNCTIONS_NEED_NO_WAREHOUSE, history-needs-warehouse, NO",
        "ACTIVE_IS_RUNNING, words-known, YES"
    })
    void eachOtherBehaviourChangesItsOwnLineAlone(Quirk quirk, String question, Answer.Verdict verdict)
            throws InterruptedException {
        snowflake.enable(quirk);

        assertThat(probe()).isEqualTo(usualBut(question, verdict));
    }

    @ParameterizedTest
    @CsvSource({"false, YES", "true, NO"})
    void timeTravelIsSeenToFollowTheCommitOrNot(boolean followsDataTimestamp, Answer.Verdict verdict)
            throws InterruptedException {
        if (followsDataTimestamp) {
            snowflake.enable(Quirk.TIME_TRAVEL_FOLLOWS_DATA_TIMESTAMP);
        }
        reader = "{warehouse: checks}";
        Rows one = Rows.of("id").with(1);
        idle.schedule(Schedule.NEVER).refresh(one);
        busy.schedule(Schedule.NEVER);
        snowflake.at(
                clock.instant().plusSeconds(30),
                () -> idle.refresh(RefreshOutcome.holding(one.with(2)).taking(Duration.ofSeconds(2))));

        assertThat(probe()).containsEntry("time-travel-follows-commit", verdict);
        assertThat(notices).singleElement().asString().contains("reader's warehouse");
    }

    @Test
    void historyThatLagsIsTimed() throws InterruptedException {
        snowflake.lagHistory(Duration.ofSeconds(20));

        assertThat(probe()).isEqualTo(usualBut("history-lags-show", YES));
        assertThat(report()).contains("longest wait seen was 20s");
    }

    @Test
    void refreshesAtRandomAreOnNoGrid() throws InterruptedException {
        Schedule atRandom = Schedule.NEVER.manualEvery(Duration.ofSeconds(15));
        idle.schedule(atRandom.noData(1));
        busy.schedule(atRandom);

        assertThat(probe()).containsEntry("refreshes-on-grid", NO);
    }

    @Test
    void tokensThatNeedAWarehouseAreNoticed() throws InterruptedException {
        snowflake.inject(Fault.error(606).on("COMMIT_TIME").times(1));

        assertThat(probe()).isEqualTo(usualBut("token-needs-warehouse", YES));
    }

    @Test
    void historyThatDoesNotCompileIsNotTakenToWorkWithoutAWarehouse() throws InterruptedException {
        snowflake.inject(Fault.error(2004).on("REFRESH_HISTORY").times(1));

        assertThat(probe()).containsEntry("history-needs-warehouse", Answer.Verdict.UNKNOWN);
    }

    @Test
    void aShowThatNeedsAWarehouseEndsTheProbe() throws InterruptedException {
        snowflake.inject(Fault.error(606).on("SHOW"));

        assertThat(probe()).isEqualTo(Map.of("show-needs-warehouse", YES, "finished", NO));
    }

    @Test
    void strangeColumnsAndWordsAreQuoted() throws InterruptedException {
        busy.alter("scheduling_state", "DOZING").alter("target_lag", "1 fortnight");
        snowflake.showColumns(labels ->
                labels.stream().filter(label -> !label.equals("bytes")).toList());

        assertThat(probe()).containsEntry("columns-present", NO).containsEntry("words-known", NO);
        assertThat(report()).contains("Missing: bytes.", "1 FORTNIGHT, DOZING");
    }

    @Test
    void aShowWithoutTheSignalEndsTheProbe() throws InterruptedException {
        snowflake.showColumns(labels ->
                labels.stream().filter(label -> !label.equals("data_timestamp")).toList());

        assertThat(probe()).isEqualTo(Map.of("finished", NO));
        assertThat(report()).contains("no data_timestamp column");
    }

    @Test
    void whatWasNotSeenIsUnknown() throws InterruptedException {
        idle.schedule(Schedule.NEVER);
        busy.schedule(Schedule.NEVER);

        assertThat(probe())
                .extractingByKeys(
                        "show-moves-on-no-data", "history-lags-show", "token-moves-on-no-data", "refreshes-on-grid")
                .containsOnly(UNKNOWN);
    }

    @Test
    void aTokenThatWritesMovedSaysNothingOfNoData() throws InterruptedException {
        idle.schedule(Schedule.every(Duration.ofSeconds(5)).noData(0.5));

        assertThat(probe()).containsEntry("token-moves-on-no-data", UNKNOWN);
    }

    @Test
    void aDefaultWarehouseThatTheConfigurationDoesNotNameIsNeverWoken() throws InterruptedException {
        warehouse = "";
        snowflake.defaultWarehouse("BIG_WH");

        assertThat(probe()).containsEntry("history-needs-warehouse", UNKNOWN).containsEntry("refreshes-on-grid", YES);
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
        assertThat(notices).singleElement().asString().contains("wakes none");
    }

    @Test
    void aFailureIsReportedWithoutItsNames() throws InterruptedException {
        snowflake.authorize("watcher", LoginKey.generate().publicKey());

        assertThat(probe()).isEqualTo(Map.of("finished", NO));
        assertThat(report()).contains("390144");
        assertThat(Probe.finished(answers)).isFalse();
    }

    /** Also holds every report to its promise. */
    private Map<String, Answer.Verdict> probe() throws InterruptedException {
        answers = Probe.run(config().config(), Duration.ofSeconds(150), clock, this::pass, notices::add);
        assertThat(report() + JsonReport.of(answers) + notices)
                .doesNotContainIgnoringCase(
                        "shop", "gold", "orders", "clicks", "acme", "watcher", "monitor", "_wh", "127.0.0.1");
        return answers.stream().collect(toMap(Answer::question, Answer::verdict));
    }

    private String report() {
        return String.join("\n", TextReport.of(answers));
    }

    private static Map<String, Answer.Verdict> usualBut(String question, Answer.Verdict verdict) {
        Map<String, Answer.Verdict> verdicts = new HashMap<>(USUAL);
        verdicts.put(question, verdict);
        return verdicts;
    }
}
