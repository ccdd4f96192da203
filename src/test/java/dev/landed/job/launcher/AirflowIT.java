package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.launcher.Attempts.failure;
import static dev.landed.job.launcher.Attempts.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.manual.RecipeDaemon;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AirflowIT extends DaemonContract<AirflowServer> {

    @Override
    AirflowServer newServer(Path folder) {
        return new AirflowServer(folder);
    }

    @Test
    void theRecipePrintsWhatItsPageShows(@TempDir Path folder) {
        RecipeDaemon.playOnce(
                "airflow",
                folder,
                Map.of("AIRFLOW_PASSWORD", RealServer.PASSWORD),
                Map.of("https://airflow.internal", server.url()));
    }

    @Test
    void theTaskGetsTheEventAndTheRunHasALink() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt("{epochs: 20}");
        server.finish(attempt.key(), true);

        RemoteRun run = launcher("work").start(attempt);

        assertThat(server.confSeenByTask(attempt.key()))
                .isEqualTo(json("{epochs: 20, landed: %s}", attempt.event().body()));
        assertThat(run.url()).isEqualTo(proxy.url() + "/dags/work/runs/" + attempt.key());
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
    void aDateThatIsTakenOrMalformedIsRejected() throws LaunchFailure {
        Launcher launcher = dated("2020-02-03T04:05:06Z");
        NewAttempt first = Attempts.attempt();
        launcher.start(first);

        assertThat(launcher.start(first).handle()).isEqualTo(first.key());
        failure(REJECTED, () -> launcher.start(Attempts.attempt()))
                .contains("another run of parked with the logical date 2020-02-03");
        failure(REJECTED, () -> dated("{{ id }}").start(Attempts.attempt())).contains("logical_date");
        assertThat(dated("2999-01-01T00:00:00Z").start(Attempts.attempt()).message())
                .contains("in the future");
    }

    @Test
    void aBanOnManualRunsOrTooLowARoleIsNoFaultOfTheRun() {
        failure(NOT_STARTED, () -> launcher("scheduled_only").start(Attempts.attempt()))
                .contains("does not allow manual runs");
        failure(NOT_STARTED, () -> launcher("scheduled_only").check(Attempts.job("worker: {}")))
                .contains("does not allow manual runs");
        Launcher viewer =
                open(server.yaml(proxy.url(), "work", RealServer.PASSWORD).replace("user: landed", "user: reader"));
        failure(NOT_STARTED, () -> viewer.start(Attempts.attempt())).contains("lacks a permission");
    }

    @Test
    void aTokenIsKeptUntilAirflowRefusesIt() throws LaunchFailure {
        Launcher launcher = launcher("parked");
        launcher.start(Attempts.attempt());
        launcher.start(Attempts.attempt());
        assertThat(proxy.count("POST /auth/token")).isEqualTo(1);
        proxy.answers = call -> {
            if (server.starts(call) && proxy.count("POST /auth/token") == 1) {
                return server.send("POST", call.url().encodedPath(), ApiLogin.bearer("signed.by.another"), call.body());
            }
            return server.forward(call);
        };

        assertThat(launcher.start(Attempts.attempt()).state()).isEqualTo("queued");
        assertThat(proxy.count("POST /auth/token")).isEqualTo(2);
    }

    private Launcher dated(String date) {
        return open(server.yaml(proxy.url(), "parked", RealServer.PASSWORD)
                .replace("}", ", logical-date: '" + date + "'}"));
    }
}
