package dev.landed.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.text.Words;
import dev.landed.explain.Asking;
import dev.landed.job.RunState;
import dev.landed.problem.Severity;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.trigger.IntervalRange;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The tiles, the answer, the sections and the overview of a subject all tell the same story. */
class OneVerdictTest extends Asking {
    private static final Rows GOOD = Rows.of("id").with(1);
    private static final Rows BAD = GOOD.with((Object) null);

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = snowflake.create("db.s.t").alter("target_lag", "365 days");
        table.refresh(GOOD);
    }

    @Test
    void aRerunThatSucceedsClearsTheFailure() {
        start("", "");
        rerun(world.work("train", RunState.FAILED, "").event(), RunState.SUCCEEDED);

        assertVerdict(Severity.OK);
        assertThat(tile("Job train")).isEqualTo("ok: succeeded just now, rerun");
        assertThat(shownRuns()).containsExactly("ok succeeded", "neutral failed");
    }

    @Test
    void aRerunThatFailsIsAFailure() {
        start("", "");
        rerun(world.work("train", RunState.SUCCEEDED, "").event(), RunState.FAILED);

        assertVerdict(Severity.PROBLEM);
        assertThat(tile("Job train")).isEqualTo("problem: failed just now, rerun");
        assertThat(shownRuns()).containsExactly("problem failed", "ok succeeded");
    }

    @Test
    void aFailureThatWasDismissedIsNoLongerRed() {
        start("", "");
        world.work("train", RunState.FAILED, "");
        world.dismiss("churn", "train", IntervalRange.ALL);

        assertVerdict(Severity.OK);
        assertThat(shownRuns()).containsExactly("neutral failed");
    }

    @Test
    void aFailedDayStaysRedAfterTheNextHasSucceeded() {
        start("cutoff: '00:00'", "");
        world.work("train", RunState.FAILED, "");
        nextDay(GOOD);
        world.work("train", RunState.SUCCEEDED, "");

        assertVerdict(Severity.PROBLEM);
        assertThat(tile("Job train")).isEqualTo("problem: failed 1d ago, 2026-05-06");
        assertThat(shownRuns()).containsExactly("ok succeeded", "problem failed");
    }

    @Test
    void aFireThatFailsItsChecksAfterAForcedOneIsAProblemEverywhere() {
        table.refresh(BAD);
        start("checks: [{not-null: id}]", "");
        world.fire("churn", true);
        world.work("train", RunState.SUCCEEDED, "");
        world.fire("churn", false);
        world.read();

        assertVerdict(Severity.PROBLEM);
        assertThat(tile("Checks")).startsWith("problem: 1 failed");
    }

    @Test
    void aFailedCheckIsNotRedWhileItsTriggerIsPaused() {
        table.refresh(BAD);
        start("checks: [{not-null: id}]", "");
        world.actions().pause(Pauses.Kind.TRIGGER, "churn", null, null, "ana");
        world.read();

        assertVerdict(Severity.HELD);
        assertThat(view().attention(why("churn").checks().get(0))).isEqualTo(Severity.HELD);
    }

    @Test
    void aRunThatWasForcedOntoBadRowsIsNeverGreen() {
        table.refresh(BAD);
        start("checks: [{not-null: id}]", "");
        world.fire("churn", true);
        world.work("train", RunState.SUCCEEDED, "");

        assertThat(tile("Job train")).isEqualTo("held: succeeded just now, checks skipped");
        assertThat(shownRuns()).containsExactly("held succeeded");

        table.refresh(GOOD);
        world.read().work("train", RunState.SUCCEEDED, "");
        world.read();
        assertThat(runTrack().stretches()).extracting(Track.Stretch::text).containsExactly("unchecked", "succeeded");
    }

    @Test
    void aSuccessIsNotGreenBesideAFailedCheckOfNewerData() {
        start("checks: [{not-null: id}]", "");
        world.work("train", RunState.SUCCEEDED, "");
        nextDay(BAD);

        assertVerdict(Severity.PROBLEM);
        assertThat(tile("Job train")).isEqualTo("neutral: succeeded 1d ago, for earlier data");
    }

    @Test
    void yesterdaysLatenessShowsUntilTodayHasBeenJudged() {
        start("cutoff: '00:00'", "deadline: 10h");
        world.work("train", RunState.SUCCEEDED, "");
        nextDay(GOOD);
        world.jump(Duration.ofHours(5)).work("train", RunState.SUCCEEDED, "");
        world.read().jump(Duration.ofHours(11));
        table.refresh();
        world.read();

        assertThat(tile("Deadline")).startsWith("held: was 4h late");
    }

    @Test
    void fitReachesBackToANightlyJobsRun() {
        start("cutoff: '00:00'", "");
        world.work("train", RunState.SUCCEEDED, "");
        world.jump(Duration.ofHours(10));
        refresh(table, 8);

        assertThat(runTrack().stretches()).extracting(Track.Stretch::text).containsExactly("succeeded");
    }

    @Test
    void anOvertakenRunIsOfferedOnlyTheRetryThatWorks() {
        start("", "");
        world.work("train", RunState.FAILED, "");
        assertThat(JobButtons.onRun(world.runs("train").get(0), "worker"))
                .extracting(Action::label)
                .containsExactly("Retry");

        nextDay(GOOD);
        world.work("train", RunState.SUCCEEDED, "");

        assertThat(JobButtons.onRun(world.runs("train").get(0), "worker"))
                .singleElement()
                .satisfies(button -> {
                    assertThat(button.label()).isEqualTo("Retry anyway");
                    assertThat(button.body()).contains("\"force\":true");
                    assertThat(button.consequence()).contains("older results over newer ones");
                });
    }

    @Test
    void aForcedFireSaysThatNoCheckRunsOnlyPastACheck() {
        table.refresh(BAD);
        start("checks: [{not-null: id}]", "");
        assertThat(Action.fire(why("churn")).get(1).consequence()).contains("No check runs.");

        world.configure("triggers: {churn: {tables: [{name: db.s.t, min-rows: 5}], checks: [{not-null: id}]}}")
                .read();
        assertThat(Action.fire(why("churn")).get(0).consequence()).contains("Its checks still run first.");
    }

    private void start(String trigger, String job) {
        world.configure("triggers: {churn: {tables: db.s.t, %s}}\njobs: {train: {triggers: churn, worker: {}, %s}}"
                .formatted(trigger, job));
    }

    private void nextDay(Rows rows) {
        world.clock.advance(Duration.ofDays(1));
        table.refresh(rows);
        world.read();
    }

    private void rerun(String event, RunState outcome) {
        world.actions().rerun(event, List.of(), false, "ana");
        world.work("train", outcome, "");
    }

    private void assertVerdict(Severity severity) {
        boolean problem = severity == Severity.PROBLEM;
        assertThat(why("churn").severity()).isEqualTo(severity);
        assertThat(overview().status().severity()).isEqualTo(severity);
        assertThat(overview().status().problems().isEmpty()).isEqualTo(!problem);
        assertThat(why("churn").nextStep().startsWith("Nothing to do")).isEqualTo(severity == Severity.OK);
        assertThat(view().milestones().stream().anyMatch(tile -> tile.severity() == Severity.PROBLEM))
                .isEqualTo(problem);
    }

    private WhyView view() {
        return new WhyView(why("churn"), explanations().events("churn", null, 100), List.of(), null, null, null, null);
    }

    private String tile(String label) {
        return view().milestones().stream()
                .filter(tile -> tile.label().equals(label))
                .map(tile -> tile.symbol() + ": " + tile.text() + ", " + tile.detail())
                .findFirst()
                .orElseThrow();
    }

    private List<String> shownRuns() {
        return why("churn").jobs().get(0).runs().stream()
                .map(run -> Formats.symbol(run) + " " + Words.of(run.state()))
                .toList();
    }

    private Track runTrack() {
        List<Track> tracks = view().picture().tracks();
        return tracks.get(tracks.size() - 1);
    }
}
