package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.RunState.FAILED;
import static dev.landed.job.RunState.RUNNING;
import static dev.landed.job.RunState.SUCCEEDED;
import static dev.landed.job.launcher.Attempts.failure;
import static dev.landed.job.launcher.Attempts.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.RunReport;
import dev.landed.problem.ProblemKind;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.World;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for Airflow 2 and 3 alike. */
abstract class AirflowContract extends DaemonContract<AirflowServer> {

    /** One story, since each run of a task takes seconds. The world's first day is 6 May, and the DAG's is 7 May. */
    @Test
    void missedDaysRunInOrderAndAFailedOneCanBeRunAgain(@TempDir Path folder) throws IOException {
        String seventh = "2026-05-07 2026-05-06T22:00:00+00:00 2026-05-07T22:00:00+00:00";
        String eighth = "2026-05-08 2026-05-07T22:00:00+00:00 2026-05-08T22:00:00+00:00";
        String ninth = "2026-05-09 2026-05-08T22:00:00+00:00 2026-05-09T22:00:00+00:00";
        server.write("2026-05-08.failure1", "");
        server.write("2026-05-08.failure2", "");
        try (World world = new World(folder)) {
            SimulatedTable table = world.snowflake.create("db.s.orders").alter("target_lag", "365 days");
            table.refresh();
            world.configure("""
                    triggers: {orders: {tables: db.s.orders, timezone: Europe/Berlin, cutoff: '00:00'}}
                    jobs: {export: {triggers: orders, attempts: 2, retry-delay: 1s, %s}}
                    """.formatted(server.yaml(server.url(), "daily", RealServer.PASSWORD)));

            awaitStates(world, "export", FAILED);
            assertThat(world.runs("export").get(0).message()).contains("ran no task", "start_date", "2026-05-06");

            world.clock.advance(Duration.ofDays(3));
            table.refresh();
            awaitStates(world, "export", FAILED, SUCCEEDED, FAILED, SUCCEEDED);
            assertThat(server.daysSeen()).containsExactly(seventh, eighth, eighth, ninth);

            RunReport failed = world.runs("export").get(2);
            server.clear(failed.key());
            world.jump(Duration.ofMinutes(1));
            awaitStates(world, "export", FAILED, SUCCEEDED, SUCCEEDED, SUCCEEDED);
            assertThat(world.problems(ProblemKind.JOB_FAILED))
                    .extracting(problem -> problem.detail())
                    .containsExactly(world.runs("export").get(0).event());

            world.actions().rerun(failed.event(), List.of(), false, "ana");
            awaitStates(world, "export", FAILED, SUCCEEDED, SUCCEEDED, SUCCEEDED, SUCCEEDED);
            assertThat(server.daysSeen()).containsExactly(seventh, eighth, eighth, ninth, eighth, eighth);
        }
    }

    @Test
    void aTimeoutThatATeardownTurnsIntoASuccessStaysAFailure(@TempDir Path folder) {
        try (World world = new World(folder)) {
            world.snowflake.create("db.s.stock").alter("target_lag", "365 days").refresh();
            world.configure("""
                    triggers: {stock: {tables: db.s.stock, timezone: UTC, cutoff: '00:00'}}
                    jobs: {count: {triggers: stock, attempts: 1, timeout: 5m, %s}}
                    """.formatted(server.yaml(server.url(), "tidy", RealServer.PASSWORD)));
            awaitStates(world, "count", RUNNING);

            world.jump(Duration.ofMinutes(5));
            awaitStates(world, "count", FAILED);
            world.run(Duration.ofMinutes(3), Duration.ofMinutes(1));

            RunReport run = world.runs("count").get(0);
            assertThat(run.remoteState()).isEqualTo("success");
            assertThat(run.message()).contains("stopped at its timeout");
            assertThat(run.state()).isEqualTo(FAILED);
            assertThat(world.problems(ProblemKind.JOB_FAILED)).hasSize(1);
        }
    }

    @Test
    void theTaskGetsTheEventAndTheRunHasALink() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt("{epochs: 20}");
        server.finish(attempt.key(), true);

        RemoteRun run = launcher("work").start(attempt);

        assertThat(server.confSeenByTask(attempt.key()))
                .isEqualTo(json("{epochs: 20, landed: %s}", attempt.event().body()));
        assertThat(run.url()).isEqualTo(proxy.url() + server.page("work", attempt.key()));
    }

    @Test
    void aFailedRunNamesItsTasks() throws LaunchFailure {
        Launcher launcher = launcher("work");
        NewAttempt attempt = Attempts.attempt();
        server.finish(attempt.key(), false);

        assertThat(awaitPhase(launcher, launcher.start(attempt), Phase.FAILED).message())
                .isEqualTo("Failed tasks: train.");
    }

    @Test
    void aPausedDagIsNamed() throws LaunchFailure {
        Launcher launcher = launcher("parked");

        RemoteRun run = awaitPhase(launcher, launcher.start(Attempts.attempt()), Phase.BLOCKED);

        assertThat(run.message()).contains("DAG parked is paused");
        assertThat(launcher.check(Attempts.job("worker: {}"))).containsExactly(run.message());
        assertThat(launcher("work").check(Attempts.job("worker: {}"))).isEmpty();
        assertThat(launcher("work").check(Attempts.job("worker: {}, concurrency: 17")))
                .singleElement()
                .asString()
                .contains("max_active_runs is 16");
    }

    @Test
    void aBadParameterIsRejectedWithoutItsValueUnlessTheRunExists() throws LaunchFailure {
        Launcher launcher = launcher("parked");
        NewAttempt good = Attempts.attempt();
        NewAttempt bad = Attempts.withParameters(good, "{epochs: \"s3cr3t\\\\'s \\\"word\\\"\"}");

        failure(REJECTED, () -> launcher.start(bad))
                .contains("param epochs", "is not of type 'integer'")
                .doesNotContain("s3cr3t", "word");

        String handle = launcher.start(good).handle();
        assertThat(launcher.start(bad).handle()).isEqualTo(handle);
    }

    @Test
    void aDateThatIsTakenGetsMicroseconds() throws LaunchFailure {
        Launcher launcher = dated("2020-02-03T04:05:06Z");
        NewAttempt first = Attempts.attempt();
        launcher.start(first);

        assertThat(launcher.start(first).handle()).isEqualTo(first.key());
        assertThat(dateOf(first.key())).matches("2020-02-03T04:05:06(Z|\\+00:00)");
        assertThat(dateOf(launcher.start(Attempts.attempt()).handle())).matches("2020-02-03T04:05:06\\.\\d+.*");
    }

    @Test
    void aDateThatIsMalformedOrInTheFutureIsNamed() throws LaunchFailure {
        failure(REJECTED, () -> dated("{{ id }}").start(Attempts.attempt())).contains("logical_date");
        assertThat(dated("2999-01-01T00:00:00Z").start(Attempts.attempt()).message())
                .contains("in the future");
    }

    private String dateOf(String key) {
        return server.get(server.api + "/dags/parked/dagRuns/" + key)
                .path("logical_date")
                .asText();
    }

    private Launcher dated(String date) {
        return open(server.yaml(proxy.url(), "parked", RealServer.PASSWORD)
                .replace("}", ", logical-date: '" + date + "'}"));
    }
}
