package dev.landed.job;

import static dev.landed.job.RunState.FAILED;
import static dev.landed.job.RunState.LOST;
import static dev.landed.job.RunState.RUNNING;
import static dev.landed.job.RunState.SUCCEEDED;
import static dev.landed.job.RunState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SilentWorkerTest extends WithWorkers {

    private Claims.Claim startThenFallSilent(String keys) {
        world.configure(TRIGGER.replace("runs]", "runs, alerts]")
                + "jobs: {train: {triggers: t, attempts: 3, worker: {}, " + keys + "}}");
        table.alter("target_lag", "1 day");
        Claims.Claim claim = start("train");
        pass(Duration.ofSeconds(50));
        report(claim, RUNNING);
        pass(Duration.ofSeconds(50));
        assertThat(world.listed()).isEmpty();
        pass(Duration.ofSeconds(10));
        return claim;
    }

    private List<String> alerts() {
        return world.events("triggers/t").stream()
                .map(event -> event.at("/data/problem").asText() + " "
                        + event.at("/data/outcome").asText("open"))
                .toList();
    }

    @Test
    void keepsItsSlotAndItsLateReportCounts() {
        Claims.Claim claim = startThenFallSilent("");
        refresh();
        pass(Duration.ofMinutes(16));

        assertThat(claim("train")).isEmpty();
        assertThat(world.runs("train").get(0).message()).startsWith("Its worker was due to report");
        assertThat(world.listed())
                .singleElement()
                .satisfies(problem -> assertThat(problem.nextStep()).endsWith("landed cancel train --event " + id(1)));

        report(claim, SUCCEEDED);
        assertThat(work("train", SUCCEEDED)).isEqualTo(id(2));
        pass(Duration.ofSeconds(20));
        assertThat(alerts()).containsExactly("job-stuck open", "job-stuck recovered");
    }

    @Test
    void isGivenUpByACancelWhichIsNoRecovery() {
        Claims.Claim claim = startThenFallSilent("");
        pass(Duration.ofMinutes(16));

        world.runActions().cancel("train", null, "oncall");
        pass(Duration.ofSeconds(20));

        assertThat(last("train").message()).isEqualTo("Its worker, w1, fell silent.");
        assertMustStop(claim);
        assertThat(outcomes()).containsExactly("run.failed.v1 lost");
        assertThat(alerts()).containsExactlyInAnyOrder("job-stuck open", "job-stuck removed", "job-failed open");
    }

    @Test
    void isLostAtItsTimeoutUnlessItSucceedsAfterAll() {
        Claims.Claim claim = startThenFallSilent("timeout: 5m");
        pass(Duration.ofMinutes(4));
        assertThat(states("train")).containsExactly(LOST);

        assertThat(report(claim, SUCCEEDED).state()).isEqualTo(SUCCEEDED);
        assertThat(alerts()).containsExactly("job-failed open", "job-failed recovered");
    }

    @Test
    void isAFailedAttemptWithOnLostRetry() {
        Claims.Claim claim = startThenFallSilent("on-lost: retry");

        assertThat(states("train")).containsExactly(WAITING);
        assertThat(last("train").earlierAttempts())
                .extracting(RunReport.EarlierAttempt::state)
                .containsExactly(FAILED);
        assertMustStop(claim);
        pass(Duration.ofMinutes(1));
        assertThat(start("train").attempt()).isEqualTo(2);
    }
}
