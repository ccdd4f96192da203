package dev.landed.job;

import static dev.landed.job.RunState.FAILED;
import static dev.landed.job.RunState.RUNNING;
import static dev.landed.job.RunState.SUCCEEDED;
import static dev.landed.job.RunState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.RemoteRun.Phase;
import dev.landed.problem.ProblemKind;
import dev.landed.testing.EventSchema;
import java.time.Duration;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Someone starts a failed run again in its orchestrator. */
class FailedRunsTest extends WithAnOrchestrator {
    private static final String JOB = "train: {triggers: t, " + AIRFLOW + "}";
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Test
    void itsSuccessEndsTheFailureAndStartsTheJobsAfterIt() {
        jobs(JOB + ", score: {triggers: t, after: train, worker: {}}");
        String key = fail();

        become(key, Phase.SUCCEEDED);

        assertThat(states("train")).containsExactly(SUCCEEDED);
        assertThat(last("train").key()).isEqualTo(key);
        assertThat(last("train").earlierAttempts())
                .extracting(RunReport.EarlierAttempt::state)
                .containsExactly(FAILED);
        assertThat(world.problems(ProblemKind.JOB_FAILED)).isEmpty();
        assertThat(states("score")).containsExactly(WAITING);
        assertThat(starts).hasSize(1);
    }

    @Test
    void whileItRunsAgainNothingOverlapsIt() {
        jobs(JOB);
        String key = fail();
        world.restart();

        become(key, Phase.ACTIVE);
        refresh();
        assertThat(states("train")).containsExactly(RUNNING, WAITING);
        assertThat(world.problems(ProblemKind.JOB_FAILED)).hasSize(1);

        become(key, Phase.SUCCEEDED);
        assertThat(states("train")).containsExactly(SUCCEEDED, RUNNING);
    }

    @Test
    void aSecondFailureHasAnEventOfItsOwn() {
        jobs(JOB);
        String key = fail();

        become(key, Phase.ACTIVE);
        become(key, Phase.FAILED);

        assertThat(world.events())
                .filteredOn(event -> event.get("type").asText().equals("run.failed.v1"))
                .allSatisfy(EventSchema::assertValid)
                .extracting(event -> event.get("id").asText())
                .hasSize(2)
                .doesNotHaveDuplicates();
        world.runActions().retry("train", null, false, "ana");
        world.settle();
        assertThat(remote.keySet()).containsExactly(key, key.replaceFirst("1$", "3"));
    }

    @Test
    void anEarlierAttemptCountsToo() {
        jobs("train: {triggers: t, attempts: 2, retry-delay: 1s, " + AIRFLOW + "}");
        String first = fail();
        fail();
        assertThat(states("train")).containsExactly(FAILED);

        become(first, Phase.SUCCEEDED);

        assertThat(states("train")).containsExactly(SUCCEEDED);
        assertThat(last("train").key()).isEqualTo(first);
    }

    @Test
    void aRunThatIsUnreadableGoneOrOutOfReachStaysFailed() {
        jobs(JOB);
        String key = fail();

        become(key, Phase.UNREADABLE);
        remote.clear();
        pass(MINUTE);
        losesAnswers = true;
        pass(MINUTE);

        assertThat(outcomes()).containsExactly("run.failed.v1 failed");
        assertThat(states("train")).containsExactly(FAILED);
        assertThat(world.status().faults()).isEmpty();
    }

    @Test
    void itIsNotAskedForOnceItsFailureHasEnded() {
        jobs(JOB);
        fail();
        refresh();
        become(last("train").key(), Phase.SUCCEEDED);
        follows.clear();

        pass(Duration.ofMinutes(5));

        assertThat(follows).isEmpty();
    }

    @Test
    void manyFailuresTakeTurnsAFewEachMinute() {
        IntStream.range(0, 11).forEach(i -> filled("db.s.t" + i));
        world.configure("triggers: {t: {each: db.s.*, fire-on: refresh}}\njobs: {train: {triggers: t, concurrency: 12, "
                + AIRFLOW + "}}");
        remote.replaceAll((key, phase) -> Phase.FAILED);
        pass(Duration.ofSeconds(10));
        follows.clear();

        pass(Duration.ofMinutes(3));

        assertThat(follows).extracting(Set::size).containsExactly(5, 5, 2);
        assertThat(follows.stream().flatMap(Set::stream)).containsExactlyInAnyOrderElementsOf(remote.keySet());
    }

    private String fail() {
        String key = last("train").key();
        become(key, Phase.FAILED);
        return key;
    }

    private void become(String key, Phase phase) {
        remote.put(key, phase);
        pass(MINUTE);
    }
}
