package dev.landed.job.launcher;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;

/** Airflow 2's web server and scheduler, with Basic logins. Landed's user has the role User. */
final class Airflow2Server extends AirflowServer {

    Airflow2Server(Path folder) {
        super("airflow2", "/api/v1", folder);
    }

    @Override
    void startPrograms() {
        write("airflow.cfg", """
                [core]
                load_examples = False
                executor = LocalExecutor
                parallelism = 2
                [database]
                sql_alchemy_conn = %s
                [api]
                auth_backends = airflow.api.auth.backend.basic_auth
                [webserver]
                secret_key = only-for-these-tests
                workers = 1
                """.formatted(database("psycopg2")));
        run("airflow", "db", "migrate");
        run("airflow", "sync-perm");
        run(("airflow users create -u landed -f L -l L -e landed@example.com -r User -p " + PASSWORD).split(" "));
        launch("airflow", "webserver", "--hostname", "127.0.0.1", "--port", Integer.toString(port));
        launch("airflow", "scheduler", "--skip-serve-logs");
        adminHeaders.put("Authorization", okhttp3.Credentials.basic("landed", PASSWORD));
        await("Airflow's DAGs")
                .until(() -> get(api + "/dags").path("total_entries").asInt() == 4);
    }

    @Override
    String page(String dag, String key) {
        return "/dags/" + dag + "/grid?dag_run_id=" + key;
    }
}
