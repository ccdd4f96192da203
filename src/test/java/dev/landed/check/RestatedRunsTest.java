package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.explain.IntervalPage;
import dev.landed.job.Claims;
import dev.landed.job.JobIntervals;
import dev.landed.job.RunState;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets a restated interval, and when. */
class RestatedRunsTest extends WithSales {
    private static final String TWO_JOBS = EXPORT + ", audit: {triggers: sales, worker: {}}";
    private static final String OFTEN = "late-rows: {column: sold_at, every: 1m}";
    private static final String SLOW_RETRY = "attempts: 2, retry-delay: 1h, worker: {}}";

    @Test
    void aBackfilledDayIsWatchedForTheJobThatGotIt() {
        daily(LATE_ROWS, TWO_JOBS);
        world.backfill("sales", "2026-05-04", "2026-05-04", false, "export");
        assertThat(workOff("export")).containsExactly("05-06", "05-04 backfill");

        afterDays(1, lateFor(4));

        assertThat(workOff("export")).containsExactly("05-07", "05-04 restated");
        assertThat(workOff("audit")).containsExactly("05-06", "05-07");
    }

    @Test
    void aBackfillToOneJobHidesNoChangeFromAnother() {
        daily(LATE_ROWS, TWO_JOBS);
        workOff("export");
        workOff("audit");
        land(lateFor(6));

        world.backfill("sales", "2026-05-06", "2026-05-06", false, "export");

        assertThat(workOff("export")).containsExactly("05-06 backfill");
        assertThat(workOff("audit")).containsExactly("05-06 restated");
    }

    @Test
    void aDayThatStillWaitsRunsOnlyOnItsNewRows() {
        daily(LATE_ROWS, EXPORT);
        afterDays(1, lateFor(6));

        assertThat(workOff("export")).containsExactly("05-07", "05-06 restated");
    }

    @Test
    void aLiveDayPassesRestatedOnesThatWait() {
        threeDaysDone("late-rows: {column: sold_at, every: 1m}");
        land(lateFor(6).with(100, noon(7), 10));
        pass(1);
        assertThat(restated()).hasSize(2);

        afterDays(1, lateFor(6).with(100, noon(7), 10));

        assertThat(workOff("export")).containsExactly("05-09", "05-06 restated", "05-07 restated");
    }

    @Test
    void aRestatedDayThatWaitsMissesNoDeadline() {
        daily(
                "deadline: '14:00', late-rows: {column: sold_at, every: 1m}",
                "export: {triggers: sales, deadline: '15:00', worker: {}}");
        workOff("export");
        afterDays(1, SALES);
        assertThat(workOff("export")).containsExactly("05-07");
        land(lateFor(6).with(100, noon(7), 10));

        world.run(Duration.ofHours(6), Duration.ofMinutes(30));

        assertThat(restated()).hasSize(2);
        assertThat(toldOfTheData()).isEmpty();
        assertThat(world.intervals("sales")).noneMatch(IntervalPage.Row::late);
    }

    @Test
    void aJobThatFollowsAnotherRedoesTheDayAfterIt() {
        daily(LATE_ROWS, EXPORT + ", mail: {triggers: sales, after: export, worker: {}}");
        workOff("export");
        workOff("mail");
        afterDays(1, lateFor(6));

        assertThat(workOff("mail")).isEmpty();
        assertThat(workOff("export")).containsExactly("05-07", "05-06 restated");
        assertThat(workOff("mail")).containsExactly("05-07", "05-06 restated");
    }

    @Test
    void aJobWithCatchUpLatestRunsOnceForALook() {
        daily("late-rows: {column: sold_at, every: 1m}", "whole: {triggers: sales, catch-up: latest, worker: {}}");
        afterDays(2, SALES);
        assertThat(workOff("whole")).containsExactly("05-08");

        land(lateFor(6).with(100, noon(7), 10));
        pass(1);
        assertThat(workOff("whole")).containsExactly("05-07 restated");
        afterDays(1, SALES);

        assertThat(workOff("whole")).containsExactly("05-09");
        assertThat(restated()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "catch-up: all, "})
    void aRetryThatWaitsDoesNotPutOldRowsOverARestatedDay(String catchUp) {
        daily(OFTEN, "export: {triggers: sales, " + catchUp + SLOW_RETRY);
        end(claim("export"), RunState.FAILED);
        lateRowForTheSixth();

        assertThat(workOff("export")).containsExactly("05-06 restated");
        assertNothingFollows("export");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "catch-up: all, "})
    void anAttemptThatFailsGivesWayToItsRestatedDay(String catchUp) {
        daily(OFTEN, "export: {triggers: sales, " + catchUp + SLOW_RETRY);
        Claims.Claim first = claim("export");
        land(lateFor(6));
        end(first, RunState.FAILED);
        pass(1);

        assertThat(workOff("export")).containsExactly("05-06 restated");
        assertNothingFollows("export");
    }

    @Test
    void aDayFiredByHandTakesThePlaceOfItsOlderBackfill() {
        daily(OFTEN, "export: {triggers: sales, catch-up: all, " + SLOW_RETRY);
        workOff("export");
        world.backfill("sales", "2026-05-06", "2026-05-06", false, "export");
        end(claim("export"), RunState.FAILED);

        world.fire("sales", false);

        assertThat(workOff("export")).containsExactly("05-06");
        assertNothingFollows("export");
    }

    @Test
    void aJobThatFollowsAnotherAndRunsEveryEventGetsOnlyTheRestatedDay() {
        daily(
                OFTEN,
                "export: {triggers: sales, catch-up: all, worker: {}}, mail: {triggers: sales, catch-up: all, after: export, worker: {}}");
        lateRowForTheSixth();

        assertThat(workOff("export")).containsExactly("05-06 restated");
        assertThat(workOff("mail")).containsExactly("05-06 restated");
    }

    @Test
    void aRerunThatWaitsGivesWayToARestatedDay() {
        daily(OFTEN, "export: {triggers: sales, " + SLOW_RETRY);
        workOff("export");
        world.actions().rerun(world.landed("/id").get(0), List.of(), false, "oncall");
        end(claim("export"), RunState.FAILED);
        lateRowForTheSixth();

        assertThat(workOff("export")).containsExactly("05-06 restated");
        assertNothingFollows("export");
    }

    @Test
    void aDayIsNotRerunOnOldRowsWhileItsRestatedRunIsOnItsWay() {
        daily(OFTEN, EXPORT);
        workOff("export");
        lateRowForTheSixth();

        assertThatThrownBy(() -> world.actions().rerun(world.landed("/id").get(0), List.of(), false, "oncall"))
                .hasMessageContainingAll("is on its way", "older results over newer", "--force");
    }

    @Test
    void aJobThatFollowsAnotherRunsADayThatIsMendedAfterTheRetention() {
        daily(LATE_ROWS, "export: {triggers: sales, worker: {}}, mail: {triggers: sales, after: export, worker: {}}");
        world.runActions().cancel("export", null, "oncall");
        for (int day = 0; day < 9; day++) {
            afterDays(1, SALES);
            workOff("export");
            workOff("mail");
        }

        world.backfill("sales", "2026-05-06", "2026-05-06", false, "export");

        assertThat(workOff("export")).containsExactly("05-06 backfill");
        assertThat(workOff("mail")).containsExactly("05-06 backfill");
        assertAllDone();
    }

    @Test
    void anOlderFailedRunIsNotRetriedOverARestatedOne() {
        daily(LATE_ROWS, "export: {triggers: sales, attempts: 1, worker: {}}");
        Claims.Claim first = world.claims().claim("export", "w").orElseThrow();
        end(first, RunState.FAILED);
        afterDays(1, lateFor(6));

        assertThat(workOff("export")).containsExactly("05-07", "05-06 restated");
        assertThat(toldOfTheData()).containsExactly("unhealthy job-failed", "recovered job-failed");
        assertThatThrownBy(() -> world.runActions().retry("export", first.event(), false, "oncall"))
                .hasMessageContaining("older results over newer");
    }

    private Claims.Claim claim(String job) {
        return world.claims().claim(job, "w").orElseThrow();
    }

    private void lateRowForTheSixth() {
        land(lateFor(6));
        pass(1);
    }

    private void assertNothingFollows(String job) {
        world.jump(Duration.ofHours(2));
        assertThat(workOff(job)).isEmpty();
        assertAllDone();
    }

    private void assertAllDone() {
        assertThat(world.intervals("sales"))
                .flatMap(row -> row.jobs().values())
                .isNotEmpty()
                .allMatch(work -> work.state() == JobIntervals.State.DONE && !work.problem());
    }
}
