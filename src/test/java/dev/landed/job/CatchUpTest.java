package dev.landed.job;

import static dev.landed.job.RunState.FAILED;
import static dev.landed.job.RunState.LOST;
import static dev.landed.job.RunState.RUNNING;
import static dev.landed.job.RunState.SUCCEEDED;
import static dev.landed.job.RunState.SUPERSEDED;
import static dev.landed.job.RunState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.simulator.SimulatedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatchUpTest extends WithWorkers {

    @Test
    void withLatestANewerRunTakesTheWaitingOnesPlaceAndAge() {
        jobs("train: {triggers: [t], concurrency: 5, worker: {}}");
        start("train");
        refresh();
        Instant since = last("train").queuedAt();
        refresh();

        assertThat(states("train")).containsExactly(RUNNING, SUPERSEDED, WAITING);
        assertThat(last("train").queuedAt()).isEqualTo(since);
        assertThat(claim("train")).isEmpty();
    }

    @Test
    void withAllEveryEventRunsInOrderAndARetryKeepsItsPlace() {
        jobs("train: {triggers: [t], catch-up: all, attempts: 2, worker: {}}");
        refresh();
        work("train", FAILED);
        assertThat(claim("train")).isEmpty();
        pass(Duration.ofMinutes(1));

        assertThat(List.of(work("train", SUCCEEDED), work("train", SUCCEEDED))).containsExactly(id(1), id(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"latest", "all"})
    void subjectsTakeTurnsHoweverFastTheirEventsCome(String catchUp) {
        List<SimulatedTable> tables = List.of(table, filled("db.s.u"), filled("db.s.v"));
        world.configure(
                store + "triggers: {t: {each: db.s.*, fire-on: refresh}}\njobs: {train: {triggers: [t], catch-up: "
                        + catchUp + ", worker: {}}}");
        List<String> served = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            Claims.Claim claim = start("train");
            world.clock.advance(Duration.ofSeconds(1));
            tables.forEach(SimulatedTable::refresh);
            world.read();
            served.add(report(claim, SUCCEEDED).subject());
        }

        assertThat(served.subList(0, 3)).doesNotHaveDuplicates().isEqualTo(served.subList(3, 6));
    }

    @Test
    void aRetryGivesWayToANewerRunButAJobThatAlwaysFailsIsStillSeenTo() {
        jobs("train: {triggers: [t], attempts: 3, worker: {}}");
        Claims.Claim first = start("train");
        refresh();
        report(first, FAILED);
        work("train", FAILED);
        refresh();
        assertThat(states("train")).containsExactly(SUPERSEDED, SUPERSEDED, WAITING);

        work("train", FAILED);
        refresh();
        assertThat(states("train")).containsExactly(SUPERSEDED, SUPERSEDED, FAILED, WAITING);
        assertThat(outcomes()).containsExactly("run.failed.v1 failed");
    }

    @Test
    void aRerunNeitherSupersedesNorIsSuperseded() {
        jobs("train: {triggers: [t], worker: {}}");
        world.actions().rerun(id(1), List.of(), false, "oncall");
        assertThat(states("train")).containsExactly(WAITING, WAITING);

        refresh();
        assertThat(states("train")).containsExactly(SUPERSEDED, WAITING, WAITING);
    }

    @Test
    void anExternalJobIsOnlyRecordedAndAReportMayReopenItsRun() {
        jobs("train: {triggers: [t], timeout: 1m, external: {}}");
        refresh();
        assertThat(states("train")).containsExactly(WAITING, WAITING);

        tell(2, RUNNING);
        assertThat(states("train")).containsExactly(SUPERSEDED, RUNNING);
        pass(Duration.ofMinutes(1));
        assertThat(states("train")).containsExactly(SUPERSEDED, LOST);

        tell(2, FAILED);
        tell(2, FAILED);
        tell(2, SUCCEEDED);
        assertThat(tell(2, FAILED).state()).isEqualTo(SUCCEEDED);
        assertThat(outcomes())
                .containsExactly("run.failed.v1 lost", "run.failed.v1 failed", "run.succeeded.v1 succeeded");
        assertThatThrownBy(() -> world.runActions().cancel("train", null, "oncall"))
                .hasMessageContaining("is external");
        assertThatThrownBy(() -> claim("train")).hasMessageContaining("is not a worker job");
    }

    @Test
    void retentionKeepsWaitingRunsAndEachJobsNewestRunAndSuccess() {
        world.configure(
                TRIGGER
                        + "store: {retention: 1h}\njobs: {a: {triggers: [t], worker: {}}, b: {triggers: [t], catch-up: all, worker: {}}}");
        for (RunState outcome : List.of(SUCCEEDED, SUCCEEDED, FAILED, FAILED)) {
            work("a", outcome);
            refresh();
        }
        work("a", FAILED);
        Stream.of(1, 2, 3).forEach(sequence -> work("b", SUCCEEDED));

        world.jump(Duration.ofHours(2));

        assertThat(world.runs("a")).extracting(RunReport::event).containsExactly(id(2), id(3), id(4), id(5));
        assertThat(work("b", SUCCEEDED)).isEqualTo(id(4));
        assertThat(world.jump(Duration.ofHours(2)).runs("a"))
                .extracting(RunReport::event)
                .containsExactly(id(2), id(4), id(5));
    }

    private RunReport tell(int sequence, RunState state) {
        RunReport run = world.reports().take(new Reports.Report("train", id(sequence), state, "", "", true, "", ""));
        world.settle();
        return run;
    }
}
