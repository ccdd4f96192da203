package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.launcher.Attempts.failure;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class Airflow2IT extends AirflowContract {

    @Override
    AirflowServer newServer(Path folder) {
        return new Airflow2Server(folder);
    }

    @Test
    void aRefusedLoginNamesTheBackendThatItNeeds() {
        failure(
                        NOT_STARTED,
                        () -> open(server.yaml(proxy.url(), "work", "wrong-password"))
                                .check(Attempts.job("worker: {}")))
                .contains("airflow.api.auth.backend.basic_auth");
    }
}
