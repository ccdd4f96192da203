package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.launcher.Attempts.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.manual.RecipeDaemon;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AirflowIT extends AirflowContract {

    @Override
    AirflowServer newServer(Path folder) {
        return new Airflow3Server(folder);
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
}
