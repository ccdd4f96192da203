package dev.landed.job.launcher;

import static dev.landed.job.launcher.Attempts.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.job.launcher.JsonServer.Call;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An Airflow whose scheduler really runs the tasks of {@code dags.py}. */
abstract class AirflowServer extends RealServer {
    final String api;

    AirflowServer(String name, String api, Path folder) {
        super(name, folder);
        this.api = api;
    }

    abstract void startPrograms();

    /** The path of a run's page. */
    abstract String page(String dag, String key);

    @Override
    void start() throws IOException {
        Files.copy(
                Path.of("src/test/orchestrators/dags.py"),
                Files.createDirectory(folder.resolve("dags")).resolve("dags.py"));
        environment.put("AIRFLOW_HOME", folder.toString());
        startPrograms();
    }

    /** What each task of the DAG {@code daily} saw as its {@code ds} and its data interval, in their order. */
    List<String> daysSeen() throws IOException {
        return Files.readAllLines(folder.resolve("days"));
    }

    void clear(String key) {
        admin("POST", api + "/dags/daily/dagRuns/" + key + "/clear", json("{dry_run: false}"));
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
        return get(api + "/dags/~/dagRuns?limit=100&order_by=-id").findValuesAsText("dag_run_id").stream()
                .filter(key -> key.startsWith(event))
                .toList();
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
        admin("DELETE", api + "/dags/parked/dagRuns/" + key, "");
    }

    @Override
    void awaitStop(String key) {
        // The scheduler can start a run just as it is marked failed. Its task is then skipped, and it ends as a
        // success.
        await("the run to end")
                .until(() -> get(api + "/dags/work/dagRuns/" + key)
                        .path("state")
                        .asText()
                        .matches("failed|success"));
        finish(key, false);
    }
}
