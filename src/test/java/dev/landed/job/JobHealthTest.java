package dev.landed.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.demo.Ports;
import dev.landed.explain.Explanation;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Severity;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an operator is told about jobs. */
class JobHealthTest extends WithWorkers {
    private static final String TRAIN = "train: {triggers: [t], worker: {}}";

    @Test
    void aFailureGivesTheJobsOwnWordsAndTheRetryUntilALaterRunSucceeds() {
        jobs(TRAIN);
        Claims.Claim claim = start("train");
        world.reports()
                .take(new Reports.Report(
                        "train", id(1), RunState.FAILED, claim.key(), "w1", true, "out of\nmemory", "https://ci/1"));
        Instant first = world.clock.instant();

        for (String name : List.of("t", "train", "job:train")) {
            Explanation why = world.why(name);
            assertThat(why.severity()).isEqualTo(Severity.PROBLEM);
            assertThat(why.notes())
                    .containsExactly("Job train failed for t just now. Its last message: out of memory.");
            assertThat(why.nextStep()).isEqualTo("Fix the cause, then: landed retry train --event " + id(1));
            assertThat(why.jobs().get(0).run().url()).isEqualTo("https://ci/1");
        }
        assertThat(world.why("t").events().get(0).runs())
                .extracting(RunReport::state)
                .containsExactly(RunState.FAILED);
        assertThat(world.status().conditions().get(0).condition().name()).isEqualTo("job-failed");
        assertThat(world.status().jobs().get(0).condition()).isEqualTo("failed");

        refresh();
        assertThat(world.why("t").nextStep()).contains("A newer run is waiting");
        assertThat(world.why("t").jobs().get(0).runs())
                .extracting(RunReport::state)
                .containsExactly(RunState.WAITING, RunState.FAILED);
        work("train", RunState.FAILED);
        assertThat(failures())
                .extracting(Problem::job, Problem::name, Problem::detail, Problem::since)
                .containsExactly(tuple("train", "t", id(2), first));

        world.runActions().retry("train", id(1), false, "ada");
        work("train", RunState.SUCCEEDED);
        assertThat(failures()).hasSize(1);
        world.runActions().retry("train", null, false, "ada");
        assertThat(world.why("t").nextStep()).startsWith("Watch its retry");
        work("train", RunState.SUCCEEDED);
        assertThat(failures()).isEmpty();
        assertThat(world.why("t").notes()).isEmpty();

        world.runActions().retry("train", id(1), true, "ada");
        work("train", RunState.FAILED);
        assertThat(failures()).isEmpty();
    }

    @Test
    void aRerunEndsOnlyTheFailureOfTheEventThatItRepeats() {
        jobs(TRAIN);
        work("train", RunState.SUCCEEDED);
        refresh();
        work("train", RunState.FAILED);

        world.actions().rerun(id(1), List.of(), false, "ada");
        work("train", RunState.SUCCEEDED);
        assertThat(failures()).hasSize(1);
        world.actions().rerun(id(2), List.of(), false, "ada");
        work("train", RunState.SUCCEEDED);
        assertThat(failures()).isEmpty();
    }

    @Test
    void aFailedRerunNeitherHidesNorProlongsAFailure() {
        jobs(TRAIN);
        work("train", RunState.SUCCEEDED);
        refresh();
        work("train", RunState.FAILED);
        world.actions().rerun(id(1), List.of(), false, "ada");
        String rerun = work("train", RunState.FAILED);
        world.runActions().retry("train", rerun, false, "ada");
        work("train", RunState.SUCCEEDED);
        assertThat(failures()).extracting(Problem::detail).containsExactly(id(2));

        world.actions().rerun(id(2), List.of(), false, "ada");
        work("train", RunState.FAILED);
        world.runActions().retry("train", id(2), false, "ada");
        work("train", RunState.SUCCEEDED);
        assertThat(failures()).isEmpty();
    }

    @Test
    void aRetryPassesOverARunThatASuccessHasOvertaken() {
        SimulatedTable other = filled("db.s.u");
        world.configure(store + "triggers: {t: {each: db.s.*, fire-on: refresh}}\njobs: {" + TRAIN + "}");
        String stillFailing = work("train", RunState.FAILED);
        work("train", RunState.FAILED);
        world.clock.advance(Duration.ofSeconds(1));
        other.refresh();
        world.read();
        work("train", RunState.SUCCEEDED);

        assertThat(world.runActions().retry("train", null, false, "ada").event())
                .isEqualTo(stillFailing);
    }

    @Test
    void anExternalJobGetsAMinuteToReportAfterLandedWasAway() {
        jobs("train: {triggers: t, external: {}, timeout: 1h}");
        world.reports().take(new Reports.Report("train", id(1), RunState.RUNNING, "", "", true, "", ""));
        world.jump(Duration.ofHours(2));
        assertThat(states("train")).containsExactly(RunState.RUNNING);

        pass(Duration.ofMinutes(1));
        assertThat(states("train")).containsExactly(RunState.LOST);
    }

    @Test
    void aFailedAttemptOrACancelIsNeverNothingToDo() {
        jobs("train: {triggers: [t], attempts: 2, worker: {}}");
        work("train", RunState.FAILED);
        assertThat(failures()).isEmpty();
        assertThat(world.why("t").nextStep()).startsWith("Landed tries again in 1m");

        world.runActions().cancel("train", null, "ada");
        assertThat(world.why("train").nextStep()).endsWith("landed retry train --event " + id(1));
    }

    @Test
    void aRunThatNoWorkerClaimsIsHeldUpButNotOneThatWaitsForAResume() {
        jobs(TRAIN);
        Instant ready = world.clock.instant();
        assertThat(holdUps()).isEmpty();
        pass(Duration.ofMinutes(1));
        assertThat(holdUps())
                .extracting(Problem::job, Problem::name, Problem::since)
                .containsExactly(tuple("train", "t", ready));
        assertThat(world.why("t").nextStep()).endsWith("landed-exec --job train -- COMMAND");
        assertThat(last("train").severity()).isEqualTo(Severity.PROBLEM);

        world.actions().pause(Pauses.Kind.JOB, "train", null, null, "ada");
        assertThat(holdUps()).isEmpty();
        assertThat(world.why("t").nextStep()).isEqualTo("To release it: landed resume job train");
        assertThat(world.why("t").timeline().get(0).headline("t")).isEqualTo("pause job train");
        assertThat(world.status().jobs().get(0).severity()).isEqualTo(Severity.HELD);
        world.actions().resume(Pauses.Kind.JOB, "train", "ada");
        assertThat(holdUps()).isEmpty();
    }

    @Test
    void anOrchestratorThatRefusesHoldsUpTheSubjectSinceItsFirstRefusal() {
        jobs("train: {triggers: [t], airflow: {url: 'http://127.0.0.1:%d', dag: d, token: x}}".formatted(Ports.free()));
        Instant refused = world.clock.instant();
        pass(Duration.ofSeconds(30));
        assertThat(holdUps()).extracting(Problem::since).containsExactly(refused);
        assertThat(world.why("t").notes()).singleElement().asString().contains("Job train is held up", "127.0.0.1");
        assertThat(world.why("t").nextStep()).endsWith("landed doctor");
        assertThat(world.status().jobs().get(0).kind()).isEqualTo("airflow");
    }

    @Test
    void aJobWithNoRunYetNamesThePrerequisitesThatItWaitsFor() {
        jobs(TRAIN + ", label: {triggers: [t], worker: {}}, score: {triggers: [t], after: [train, label], worker: {}}");
        work("train", RunState.SUCCEEDED);
        assertThat(world.why("score").jobs().get(0).awaited().prerequisites()).containsExactly("label");
        work("label", RunState.SUCCEEDED);
        assertThat(world.why("score").jobs().get(0).awaited()).isNull();
    }

    private List<Problem> failures() {
        return world.problems(ProblemKind.JOB_FAILED);
    }

    private List<Problem> holdUps() {
        return world.store().read(tx -> new JobHealth(tx, world.config(), world.clock.instant()).stuck());
    }
}
