package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.explain.IntervalPage;
import dev.landed.job.Claims;
import dev.landed.job.RunState;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Who gets a restated interval, and when. */
class RestatedRunsTest extends WithSales {
    private static final String TWO_JOBS = EXPORT + ", audit: {triggers: sales, worker: {}}";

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
}
