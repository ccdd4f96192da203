package dev.landed.job;

import static dev.landed.job.RunState.CANCELLED;
import static dev.landed.job.RunState.FAILED;
import static dev.landed.job.RunState.LOST;
import static dev.landed.job.RunState.RUNNING;
import static dev.landed.job.RunState.SUCCEEDED;
import static dev.landed.job.RunState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.explain.WaitingRequests;
import dev.landed.store.Pauses;
import dev.landed.store.StoreFailure;
import dev.landed.testing.EventSchema;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkerTest extends WithWorkers {
    private static final String JOB = "train: {triggers: [t], worker: {}}";

    @Test
    void anEventGivesOneRunWhichAWorkerClaimsAndFinishes() {
        jobs(JOB);
        assertThat(last("train").message()).isEqualTo("It waits for a worker to claim it.");

        Claims.Claim claim = start("train");
        // The first six hex digits of: printf train | sha256sum
        assertThat(claim.key()).isEqualTo(id(1) + "-116f54-1");
        assertThat(claim.cloudEvent()).isEqualTo(world.landed().get(0));
        assertThat(claim("train")).isEmpty();

        report(claim, SUCCEEDED);
        assertThat(report(claim, SUCCEEDED).worker()).isEqualTo("w1");
        assertThat(world.restart().runs("train")).extracting(RunReport::state).containsExactly(SUCCEEDED);
        assertThat(outcomes()).containsExactly("run.succeeded.v1 succeeded");
        EventSchema.assertValid(world.events().get(1));
    }

    @Test
    void aClaimThatIsNeverConfirmedSpendsNothingAndCannotRunBesideTheNext() {
        jobs(JOB);
        Claims.Claim slow = claim("train").orElseThrow();
        pass(Duration.ofSeconds(70));
        assertThat(states("train")).containsExactly(WAITING);

        assertThat(world.claims().claim("train", "w2").orElseThrow().attempt()).isEqualTo(1);
        assertMustStop(slow);
    }

    @Test
    void takeoversDoNotKeepAnUnconfirmedClaimInItsSlot() {
        jobs(JOB);
        assertThat(claim("train")).isPresent();
        pass(Duration.ofSeconds(40));
        world.restart();
        pass(Duration.ofSeconds(30));

        assertThat(states("train")).containsExactly(WAITING);
    }

    @Test
    void aLeaseBeginsAfreshAfterTheDaemonWasAway() {
        jobs("train: {triggers: [t], on-lost: retry, worker: {}}");
        Claims.Claim claim = start("train");
        world.clock.advance(Duration.ofHours(1));
        world.restart();
        pass(Duration.ofSeconds(50));
        report(claim, RUNNING);
        world.jump(Duration.ofHours(1));
        pass(Duration.ofSeconds(50));

        assertThat(report(claim, SUCCEEDED).state()).isEqualTo(SUCCEEDED);
    }

    @Test
    void aLeaseBeginsAfreshAfterTheStoreCouldBeReadButNotWritten() {
        jobs("train: {triggers: [t], on-lost: retry, worker: {}}");
        Claims.Claim claim = start("train");
        pass(Duration.ofSeconds(10));
        for (String write : List.of("INSERT", "UPDATE")) {
            world.sql("CREATE TRIGGER no_%1$s BEFORE %1$s ON runs BEGIN SELECT RAISE(ROLLBACK, 'full'); END"
                    .formatted(write));
        }
        assertThatThrownBy(() -> report(claim, RUNNING)).isInstanceOf(StoreFailure.class);
        assertThatThrownBy(() -> pass(Duration.ofSeconds(70))).isInstanceOf(StoreFailure.class);
        world.sql("DROP TRIGGER no_INSERT");
        world.sql("DROP TRIGGER no_UPDATE");
        pass(Duration.ofSeconds(10));

        assertThat(states("train")).containsExactly(RUNNING);
        assertThat(report(claim, SUCCEEDED).state()).isEqualTo(SUCCEEDED);
    }

    @Test
    void failuresAreRetriedUnderNewKeysWithADelayThatDoubles() {
        jobs("train: {triggers: [t], attempts: 3, worker: {}}");
        work("train", FAILED);
        assertThat(last("train").message()).isEqualTo("Attempt 1 failed, and it waits for a retry in 1m.");
        pass(Duration.ofMinutes(1));
        work("train", FAILED);
        pass(Duration.ofSeconds(110));
        assertThat(claim("train")).isEmpty();
        assertThat(outcomes()).isEmpty();

        pass(Duration.ofSeconds(10));
        work("train", FAILED);
        assertThat(last("train").key()).endsWith("-3");
        assertThat(last("train").earlierAttempts())
                .extracting(RunReport.EarlierAttempt::state)
                .containsExactly(FAILED, FAILED);
        assertThat(outcomes()).containsExactly("run.failed.v1 failed");
    }

    @Test
    void aWorkerCanAskForNoRetryAndItsWordsStayBoundedText() {
        jobs("train: {triggers: [t], attempts: 3, worker: {}}");
        Claims.Claim claim = start("train");

        RunReport run = world.reports()
                .take(new Reports.Report(
                        "train",
                        claim.event(),
                        FAILED,
                        claim.key(),
                        "",
                        false,
                        "bad\0\ndata " + "x".repeat(9_000),
                        "javascript:alert(1)"));

        assertThat(run.state()).isEqualTo(FAILED);
        assertThat(run.message()).startsWith("bad data x").hasSize(500);
        assertThat(run.url()).isNull();
    }

    @Test
    void aCancelledAttemptKeepsItsSlotUntilItsWorkerHasStopped() {
        jobs("train: {triggers: [t], attempts: 3, worker: {}}");
        Claims.Claim claim = start("train");
        world.runActions().cancel("train", null, "oncall");
        assertMustStop(claim);
        refresh();
        pass(Duration.ofMinutes(2));
        assertThat(claim("train")).isEmpty();

        assertThat(report(claim, FAILED).message()).isEqualTo("It was cancelled by oncall.");
        assertThat(states("train")).containsExactly(CANCELLED, WAITING);
        assertThat(claim("train")).isPresent();
        assertThat(outcomes()).isEmpty();
    }

    @Test
    void anAttemptThatTimesOutHasFailedAndOneThatNeverStopsIsLost() {
        jobs("train: {triggers: [t], attempts: 2, retry-delay: 1s, timeout: 30s, worker: {}}");
        Claims.Claim first = start("train");
        pass(Duration.ofSeconds(30));
        assertMustStop(first);
        assertThat(report(first, FAILED).earlierAttempts().get(0).message())
                .isEqualTo("It was stopped at its timeout, after 30s.");

        pass(Duration.ofSeconds(10));
        Claims.Claim second = start("train");
        pass(Duration.ofSeconds(30));
        assertMustStop(second);
        pass(Duration.ofMinutes(10));
        assertThat(states("train")).containsExactly(LOST);
    }

    @Test
    void aPausedJobStartsNothing() {
        jobs(JOB);
        world.actions().pause(Pauses.Kind.JOB, "train", null, null, "oncall");
        assertThat(claim("train")).isEmpty();
        assertThat(last("train").message()).contains("paused by oncall");

        world.actions().resume(Pauses.Kind.JOB, "train", "oncall");
        assertThat(claim("train")).isPresent();
    }

    @Test
    void aRetryIsOneFurtherAttemptAndNeedsForceOnceANewerRunHasSucceeded() {
        jobs("train: {triggers: [t], worker: {}}");
        work("train", FAILED);
        assertThat(world.runActions().retry("train", null, false, "oncall").attempt())
                .isEqualTo(2);
        work("train", FAILED);
        refresh();
        work("train", SUCCEEDED);

        assertThatThrownBy(() -> world.runActions().retry("train", null, false, "oncall"))
                .hasMessageContaining("--force");
        world.runActions().retry("train", null, true, "oncall");
        refresh();
        assertThat(states("train")).containsExactly(WAITING, SUCCEEDED, WAITING);
        assertThat(work("train", SUCCEEDED)).isEqualTo(id(1));
    }

    @Test
    void waitingClaimsAreAnsweredInTurnOrRunOut() {
        jobs(JOB);
        work("train", SUCCEEDED);
        WaitingRequests waiting = new WaitingRequests(world.clock);
        List<CompletableFuture<Optional<Claims.Claim>>> claims = Stream.of("gone", "first", "second")
                .map(name -> waiting.await(
                        "train", Duration.ofSeconds(30), () -> world.claims().claim("train", name)))
                .toList();
        claims.get(0).cancel(false);

        refresh();
        waiting.step();
        assertThat(last("train").worker()).isEqualTo("first");
        assertThat(claims.get(2)).isNotDone();

        world.clock.advance(Duration.ofSeconds(15));
        waiting.step();
        assertThat(claims.get(2)).isCompletedWithValue(Optional.empty());
    }
}
