package dev.landed.job.launcher;

import static dev.landed.job.launcher.Attempts.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.manual.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Airflow's API server and scheduler, which really run the tasks of {@code dags.py}. */
final class AirflowServer extends RealServer {

    AirflowServer(Path folder) {
        super("airflow", folder);
    }

    @Override
    void start() throws IOException {
        Files.copy(
                Path.of("src/test/orchestrators/dags.py"),
                Files.createDirectory(folder.resolve("dags")).resolve("dags.py"));
        write("dags/churn_retrain.py", Page.recipe("airflow").file("dags/churn_retrain.py"));
        environment.put("AIRFLOW_HOME", folder.toString());
        write("airflow.cfg", """
                [core]
                load_examples = False
                parallelism = 2
                execution_api_server_url = %s/execution/
                simple_auth_manager_users = landed:user,admin:admin,reader:viewer
                simple_auth_manager_passwords_file = %s
                [database]
                sql_alchemy_conn = %s
                [api]
                secret_key = only-for-these-tests
                [api_auth]
                jwt_secret = %s
                """.formatted(
                        url(),
                        write(
                                "passwords.json",
                                json("{landed: %1$s, admin: %1$s, reader: %1$s}", PASSWORD)
                                        .toString()),
                        database("psycopg2"),
                        "x".repeat(64)));
        run("airflow", "db", "migrate");
        launch("airflow", "api-server", "--host", "127.0.0.1", "--port", Integer.toString(port));
        run("airflow", "dags", "reserialize");
        launch("airflow", "scheduler", "--skip-serve-logs");
        await("Airflow's scheduler")
                .until(() -> get("/api/v2/monitor/health")
                        .at("/scheduler/status")
                        .asText()
                        .equals("healthy"));
        JsonNode grant = admin("POST", "/auth/token", json("{username: admin, password: %s}", PASSWORD));
        adminHeaders.putAll(ApiLogin.bearer(grant.path("access_token").asText()));
    }

    @Override
    String yaml(String url, String target, String password) {
        return "airflow: {url: '%s', dag: %s, user: landed, password: %s}".formatted(url, target, password);
    }

    @Override
    boolean starts(Call call) {
        return call.line().matches("POST .*/dagRuns");
    }

    @Override
    List<String> keysOf(String event) {
        return get("/api/v2/dags/~/dagRuns?run_id_pattern=" + event).findValuesAsText("dag_run_id");
    }

    @Override
    String modelOf(String key) {
        return confSeenByTask(key).path("model").asText();
    }

    JsonNode confSeenByTask(String key) {
        Path file = folder.resolve(key + ".conf");
        return await("the task to start")
                .until(() -> JsonApi.parse(Files.exists(file) ? Files.readString(file) : ""), JsonNode::isObject);
    }

    @Override
    void finish(String key, boolean success) {
        write(key + ".outcome", success ? "success" : "failure");
    }

    @Override
    void delete(String key) {
        admin("DELETE", "/api/v2/dags/parked/dagRuns/" + key, "");
    }

    @Override
    void awaitStop(String key) {
        await("the run to be marked failed")
                .until(() -> get("/api/v2/dags/work/dagRuns/" + key)
                        .path("state")
                        .asText()
                        .equals("failed"));
        finish(key, false);
    }
}
