package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.launcher.Attempts.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.job.JobKind;
import dev.landed.job.Launcher;
import dev.landed.job.prefect.Prefect;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrchestratorKeysTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            airflow: {url: 'http://a', dag: d}                                                | needs either user and password, or token
            airflow: {url: 'http://a', dag: d, user: u}                                       | needs either user and password, or token
            airflow: {url: 'http://a', dag: d, user: u, password: s3cr3t, token: t}           | needs either user and password, or token
            airflow: {url: 'http://u:s3cr3t@a', dag: d, token: t}                             | must have no user or password
            airflow: {url: 'http://a?key=s3cr3t', dag: d, token: t}                           | must end before any ?
            airflow: {url: 'http://a/api/v2/', dag: d, token: t}                              | must end before /api
            airflow: {url: a.internal, dag: d, token: t}                                      | must start with https://
            airflow: {url: 'http://a', dag: '~', token: t}                                    | must be a DAG's id
            airflow: {url: 'http://a', dag: '..', token: t}                                   | must be a DAG's id
            airflow: {url: 'http://a', dag: d, token: Bearer s3cr3t}                          | without Bearer
            airflow: {url: 'http://a', dag: d, token: t, logical-date: '{{ labels.day }}'}    | has no such label
            airflow: {url: 'http://a', dag: d, token: t}, parameters: {landed: x}             | parameter named landed
            prefect: {url: 'http://p', deployment: prod}                                      | the flow's name, a slash
            prefect: {url: 'http://p', deployment: f/d, password: s3cr3t}                     | takes either user and password, or token
            prefect: {url: 'http://p', deployment: f/d}, parameters: {a: [{__prefect_kind: jinja}]} | Prefect would evaluate
            databricks: {url: 'http://d', job-id: 1, client-id: c}                            | needs either client-id and client-secret, or token
            databricks: {url: 'http://d', job-id: 1, token: t}, parameters: {a b: x}          | allows only letters
            kubernetes: {namespace: ML, cron-job: c}                                          | must be a Kubernetes name
            kubernetes: {namespace: ml, cron-job: c, url: 'https://k'}                        | is sent only to its own cluster
            kubernetes: {namespace: ml, cron-job: c}, parameters: {a=b: x}                    | cannot name an environment variable
            kubernetes: {namespace: ml, cron-job: c}, parameters: {LANDED_EVENT: x}           | Landed sets itself
            kubernetes: {namespace: ml, cron-job: c}, parameters: {LANDED_INTERVAL_DATE: x}   | Landed sets itself
            """)
    void aMistakeIsNamedWithoutItsSecret(String keys, String problem) {
        assertThatThrownBy(() -> Attempts.job(keys))
                .hasMessageContaining(problem)
                .hasMessageNotContaining("s3cr3t");
    }

    @Test
    void attemptsGoWithALogicalDate() {
        assertThat(Attempts.job(
                                "airflow: {url: 'http://a', dag: d, token: t, logical-date: '{{ cutoff }}'}, attempts: 2")
                        .attempts())
                .isEqualTo(2);
    }

    @Test
    void anAddressHasNoSecretAndSurvivesANewOne() {
        JobKind before = Attempts.job("airflow: {url: 'https://a/flow/', dag: d, user: u, password: s3cr3t}")
                .kind();
        JobKind after = Attempts.job("airflow: {url: 'https://A:443/flow', dag: d, token: s3cr3t}")
                .kind();

        assertThat(before.address()).isEqualTo("airflow https://a/flow d").isEqualTo(after.address());
        assertThat(before).isNotEqualTo(after);
        assertThat(before + " " + after).doesNotContain("s3cr3t");
    }

    @ParameterizedTest
    @CsvSource({
        "https://api.prefect.cloud/api/accounts/a/workspaces/w, https://app.prefect.cloud/account/a/workspace/w",
        "http://prefect:4200, http://prefect:4200",
        "https://tools.internal/prefect/api/, https://tools.internal/prefect"
    })
    void prefectLinksToItsPagesAndNotItsApi(String api, String pages) {
        Prefect prefect = (Prefect)
                Attempts.job("prefect: {url: '" + api + "', deployment: f/d}").kind();

        assertThat(prefect.link("1")).isEqualTo(pages + "/runs/flow-run/1");
    }

    /** The configuration is given no environment, so it names no server. */
    @Test
    void outsideAPodKubernetesAsksForAUrl() {
        try (Launcher launcher =
                Attempts.launcher("kubernetes: {namespace: ml, cron-job: c}", InstantSource.system())) {
            failure(NOT_STARTED, () -> launcher.start(Attempts.attempt())).contains("not running in a Kubernetes pod");
        }
    }
}
