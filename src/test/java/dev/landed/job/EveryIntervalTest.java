package dev.landed.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.text.Words;
import dev.landed.event.Events;
import dev.landed.event.LastSuccess;
import dev.landed.explain.IntervalPage;
import dev.landed.problem.ProblemKind;
import dev.landed.simulator.Rows;
import dev.landed.store.Pauses;
import dev.landed.testing.World;
import dev.landed.trigger.IntervalRange;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EveryIntervalTest extends WithDays {
    @Test
    void theDaysOfAnOutageRunInOrderFromOneRoundOfChecks() {
        daily("checks: [not-null: id], min-interval: 6h", JOB);

        afterDays(3);

        assertThat(workOff("export")).containsExactly("2026-05-06", "2026-05-07", "2026-05-08", "2026-05-09");
        assertThat(Set.copyOf(world.landed("/data/as_of").subList(1, 4))).hasSize(1);
        assertThat(world.landed().get(1).at("/data/interval"))
                .hasToString(
                        "{\"start\":\"2026-05-06T22:00:00.000Z\",\"end\":\"2026-05-07T22:00:00.000Z\",\"date\":\"2026-05-07\"}");
        assertThat(states("export")).containsOnly("done");
    }

    @ParameterizedTest
    @ValueSource(strings = {"min-interval: 1d", "min-interval: 1d, checks: [not-null: id]"})
    void aLongGapIsWorkedOffInBatchesWithOtherSubjectsInBetween(String keys) {
        world.configure(
                "triggers: {orders: {tables: db.s.orders, cutoff: '0 * * * *', %s}, other: {tables: db.s.orders}}"
                        .formatted(keys));

        afterDays(15);

        List<String> subjects = world.store().read(tx -> new Events(tx).after(0, 1_000)).stream()
                .map(stored -> stored.event().subject())
                .toList();
        assertThat(subjects).filteredOn("orders"::equals).hasSize(1 + 15 * 24);
        assertThat(subjects.lastIndexOf("other")).isLessThan(110);
        assertThat(world.events("orders").stream()
                        .skip(1)
                        .map(event -> event.at("/data/as_of").asText())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aFailedDayStaysAProblemUntilItsOwnRetrySucceeds() {
        daily("", JOB);
        afterDays(1);
        work("export", RunState.FAILED);
        work("export", RunState.SUCCEEDED);

        assertThat(states("export")).containsExactly("failed", "done");
        assertThat(toldOfFailures()).containsExactly("unhealthy job-failed");
        assertThat(world.why("orders").notes())
                .singleElement()
                .asString()
                .startsWith("Job export failed for orders (2026-05-06)");

        world.runActions().retry("export", null, false, "ana");

        assertThat(workOff("export")).containsExactly("2026-05-06");
        assertThat(toldOfFailures()).containsExactly("unhealthy job-failed", "recovered job-failed");
    }

    @Test
    void aLateDayIsNotServedByALaterOne() {
        daily("", "export: {triggers: orders, worker: {}, deadline: '06:00'}");
        workOff("export");
        afterDays(2);
        work("export", RunState.FAILED);
        work("export", RunState.SUCCEEDED);
        pass(1);

        assertThat(world.problems(ProblemKind.LATE))
                .map(late -> late.key().cutoff())
                .containsExactly(Instant.parse("2026-05-07T22:00:00Z"));

        world.dismiss("orders", "export", IntervalRange.ALL);
        pass(1);

        assertThat(world.listed()).isEmpty();
        assertThat(states("export")).containsExactly("done", "dismissed", "done");
        assertThat(world.intervals("orders")).map(IntervalPage.Row::late).containsExactly(false, true, true);
    }

    @Test
    void aJobThatReadsTheWholeTableRunsOnceAndALaterSuccessClosesItsFailure() {
        daily("", "export: {triggers: orders, worker: {}, catch-up: latest}");
        work("export", RunState.FAILED);
        afterDays(3);

        assertThat(workOff("export")).containsExactly("2026-05-09");
        assertThat(states("export")).containsExactly("skipped", "skipped", "skipped", "done");
        assertThat(toldOfFailures()).containsExactly("unhealthy job-failed", "recovered job-failed");
    }

    @Test
    void onlyANewerEventOfTheSameDaySupersedesAWaitingRun() {
        daily("", JOB);
        afterDays(1);

        world.fire("orders", false);

        assertThat(world.runs("export"))
                .map(run -> run.day() + " " + Words.of(run.state()))
                .containsExactly("2026-05-06 waiting", "2026-05-07 superseded", "2026-05-07 waiting");
        assertThat(states("export")).containsExactly("owed", "owed");
    }

    @Test
    void afterJoinsJobsOnTheInterval() {
        daily("", JOB + ", report: {triggers: orders, after: export, worker: {}}");
        afterDays(1);
        work("export", RunState.FAILED);
        work("export", RunState.SUCCEEDED);
        assertThat(workOff("report")).containsExactly("2026-05-07");

        world.backfill("orders", "2026-05-06", "2026-05-06", false, "export");
        workOff("export");

        assertThat(workOff("report")).containsExactly("2026-05-06");
        assertThat(world.runs("report").get(1).event())
                .as("the event that the prerequisite read")
                .isEqualTo(world.runs("export").get(2).event());
        assertThat(world.listed()).isEmpty();
    }

    @Test
    void aCancelledDayIsStillOwedAndSaysSo() {
        daily("", JOB + ", report: {triggers: orders, after: export, worker: {}}");
        world.runActions().cancel("export", null, "ana");
        pass(16);

        assertThat(states("export")).containsExactly("owed");
        assertThat(slack.messages())
                .singleElement()
                .asString()
                .contains("still owed", "landed backfill orders --from 2026-05-06 --through 2026-05-06 --to export");

        world.dismiss("orders", null, IntervalRange.ALL);
        pass(1);

        assertThat(List.of(states("export"), states("report"))).containsOnly(List.of("dismissed"));
        assertThat(told()).containsExactly("unhealthy job-stuck", "dismissed job-stuck");
    }

    @Test
    void theDaysOfAPauseCanBeCountedAndDismissedBeforeItEnds() {
        daily("", JOB);
        workOff("export");
        world.actions().pause(Pauses.Kind.TRIGGER, "orders", null, null, "ana");
        afterDays(3);
        assertThat(states("export")).containsExactly("done", "owed", "owed", "owed");
        assertThat(world.actions().intervalsHeld(Pauses.Kind.TRIGGER, "orders")).isEqualTo(3);

        world.dismiss("orders", "export", new IntervalRange("2026-05-07", "2026-05-08"));
        world.actions().resume(Pauses.Kind.TRIGGER, "orders", "ana");
        world.read();

        assertThat(workOff("export")).containsExactly("2026-05-09");
        assertThat(states("export")).containsExactly("done", "dismissed", "dismissed", "done");
    }

    @Test
    void aLostStoreGivesADayTheSameIdAfterAFurtherRefresh() {
        daily("", JOB);
        world.sql("DELETE FROM cursors");
        world.clock.advance(MINUTE);
        table.refresh();

        world.restart();

        assertThat(world.landed("/id"))
                .hasSize(2)
                .containsOnly(world.landed("/id").get(0));
        assertThat(workOff("export")).hasSize(1);
    }

    @Test
    void theRecordOutlivesTheRetention() {
        daily("", JOB);
        for (int day = 0; day < 12; day++) {
            workOff("export");
            afterDays(1);
        }

        assertThat(world.runs("export")).hasSizeLessThan(10);
        assertThat(states("export")).hasSize(13).filteredOn("done"::equals).hasSize(12);
    }

    @Test
    void anIncrementalJobGoesOnFromItsOwnLastSuccess() {
        watch("triggers: {orders: {tables: db.s.orders, snapshot: true}}\njobs: {" + JOB + "}");
        Claims.Claim first = world.claims().claim("export", "w").orElseThrow();
        end(first, RunState.SUCCEEDED);
        afterDays(1);
        work("export", RunState.FAILED);
        afterDays(4);
        afterDays(4);

        Claims.Claim later = world.claims().claim("export", "w").orElseThrow();
        end(later, RunState.SUCCEEDED);
        table.replace().refresh(Rows.of("id").with(1));
        world.read();

        assertThat(first.lastSuccess()).isNull();
        assertThat(later.lastSuccess())
                .isEqualTo(new LastSuccess(
                        World.START,
                        Instant.parse(first.cloudEvent().at("/data/as_of").asText()),
                        null));
        assertThat(world.claims().claim("export", "w").orElseThrow().lastSuccess())
                .as("after the table was replaced")
                .isNull();
    }
}
