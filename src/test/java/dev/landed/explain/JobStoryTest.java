package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.job.RunReport;
import dev.landed.job.RunState;
import dev.landed.problem.Severity;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code why} and {@code runs} say of a job, beyond its own newest run. */
class JobStoryTest extends Asking {
    private static final String CHAIN = """
            jobs:
              train: {triggers: job, worker: {}}
              score: {triggers: job, worker: {}, after: train}
              ship: {triggers: job, worker: {}, after: score}
            """;
    private static final String RETRYING =
            JOB + "\njobs: {train: {triggers: job, worker: {}, attempts: 3, retry-delay: 1h}}";

    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t").alter("target_lag", "365 days");
    }

    @Test
    void aJobThatWaitsBehindAFailureNamesIt() {
        world.configure(CHAIN + JOB).work("train", RunState.FAILED, "Out of memory");

        Explanation why = why("ship");

        assertThat(why.severity()).isEqualTo(Severity.PROBLEM);
        assertThat(why.notes())
                .singleElement()
                .asString()
                .contains("Job train failed", "Out of memory", "ship comes after train");
        assertThat(why.nextStep()).contains("landed retry train");
    }

    @Test
    void aJobThatWaitsBehindAPauseNamesIt() {
        world.configure(CHAIN + JOB).actions().pause(Pauses.Kind.JOB, "train", null, null, "ana");

        assertThat(why("score").severity()).isEqualTo(Severity.HELD);
        assertThat(why("score").nextStep()).endsWith("landed resume job train");
    }

    @Test
    void aJobWhoseSubjectIsHeldNamesTheHold() {
        table.refresh(Rows.of("id").with((Object) null));
        world.configure(CHAIN + "triggers: {job: {tables: db.s.t, checks: [{not-null: id}]}}");

        assertThat(why("train").severity()).isEqualTo(Severity.PROBLEM);
        assertThat(why("train").nextStep()).isEqualTo(why("job").nextStep()).startsWith("List the bad rows");
    }

    @Test
    void aLateJobHasTheRootCauseOfItsSubject() {
        filled("db.raw.bronze").suspend();
        table.reads("db.raw.bronze");
        lateJob("# warehouse");

        assertThat(why("train").cause().steps()).containsExactly("DB.RAW.BRONZE", "DB.S.T", "job", "job train");
        assertThat(why("train").nextStep()).contains("DB.RAW.BRONZE");
    }

    @Test
    void aJobThatIsLateForWantOfDataHasSomethingToDo() {
        lateJob("");

        assertThat(List.of(
                        why("train").nextStep(),
                        why("job").nextStep(),
                        world.listed().get(0).nextStep()))
                .allMatch(step -> step.startsWith("Look at the refresh history of DB.S.T"));
    }

    @Test
    void aFailedAttemptOutlastsTheRetryThatWasSuperseded() {
        world.configure(RETRYING).work("train", RunState.FAILED, "Out of memory");
        refresh(table, 1);

        assertKeepsItsFailure(RunState.SUPERSEDED);
    }

    @Test
    void aFailedAttemptOutlastsTheRetryThatWasCancelled() {
        world.configure(RETRYING).work("train", RunState.FAILED, "Out of memory");
        world.runActions().cancel("train", null, "ana");

        assertKeepsItsFailure(RunState.CANCELLED);
    }

    @Test
    void aLongTracebackKeepsItsLastLine() {
        String traceback = "Traceback (most recent call last):\n" + "  File \"tr😀in.py\", line 1\n".repeat(100)
                + "KeyError: 'plan'\n";
        world.configure(CHAIN + JOB).work("train", RunState.FAILED, traceback);

        assertThat(world.runs("train").get(0).message()).startsWith("Traceback").endsWith("KeyError: 'plan'");
        assertThat(world.listed().get(0).message()).contains("KeyError: 'plan'");
    }

    @Test
    void aJobsTimelineHasTheActionsOnItsOwnRuns() {
        world.configure(CHAIN + JOB).runActions().cancel("train", null, "ana");
        world.read().runActions().retry("train", null, false, "ben");

        assertThat(why("train").timeline())
                .extracting(Timeline.Entry::what, Timeline.Entry::actor)
                .containsExactly(tuple("retry", "ben"), tuple("cancel", "ana"));
        assertThat(why("score").timeline()).isEmpty();
    }

    @Test
    void aRunThatIsBeingStoppedIsNotCalledCancelled() {
        world.configure(CHAIN + JOB).work("train", RunState.RUNNING, "");

        assertThat(world.runActions().cancel("train", null, "ana").message())
                .isEqualTo("ana asked to cancel it just now. It is being stopped, and may run on until then.");
    }

    private void lateJob(String comment) {
        world.configure("""
                triggers: {job: {tables: db.s.t, cutoff: '10:00', first-run: skip}}
                jobs: {train: {triggers: job, worker: {}, deadline: 1h}}
                """ + comment).jumpTo("11:10").read();
    }

    private void assertKeepsItsFailure(RunState state) {
        RunReport run = world.runs("train").get(0);
        assertThat(run.state()).isEqualTo(state);
        assertThat(run.earlierAttempts())
                .extracting(RunReport.EarlierAttempt::state, RunReport.EarlierAttempt::message)
                .containsExactly(tuple(RunState.FAILED, "Out of memory"));
        assertThat(why("job").jobs().get(0).runs()).contains(run);
    }
}
