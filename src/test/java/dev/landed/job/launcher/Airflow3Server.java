package dev.landed.job.launcher;

import static dev.landed.job.launcher.Attempts.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.manual.Page;
import java.nio.file.Path;

/** Airflow 3's API server and scheduler, with the simple auth manager. */
final class Airflow3Server extends AirflowServer {

    Airflow3Server(Path folder) {
        super("airflow", "/api/v2", folder);
    }

    @Override
    void startPrograms() {
        write("dags/churn_retrain.py", Page.named("airflow").file("dags/churn_retrain.py"));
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
    String page(String dag, String key) {
        return "/dags/" + dag + "/runs/" + key;
    }
}
