package dev.landed.job.launcher;

import static dev.landed.job.launcher.Attempts.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.job.launcher.JsonServer.Call;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Prefect's server, with a password and CSRF protection. The test takes the part of a worker, and proposes each state. */
final class PrefectServer extends RealServer {

    PrefectServer(Path folder) {
        super("prefect", folder);
    }

    @Override
    void start() {
        environment.putAll(Map.of(
                "PREFECT_SERVER_DATABASE_CONNECTION_URL", database("asyncpg"),
                "PREFECT_SERVER_ANALYTICS_ENABLED", "false",
                "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false",
                "PREFECT_SERVER_API_AUTH_STRING", "landed:" + PASSWORD,
                "PREFECT_SERVER_CSRF_PROTECTION_ENABLED", "true",
                "PREFECT_SERVER_UI_ENABLED", "false",
                "PREFECT_API_URL", url() + "/api"));
        launch("prefect", "server", "start", "--host", "127.0.0.1", "--port", Integer.toString(port), "--no-services");
        adminHeaders.put("Authorization", okhttp3.Credentials.basic("landed", PASSWORD));
        JsonNode grant = await("Prefect's API").until(() -> get("/api/csrf-token?client=admin"), JsonNode::isObject);
        adminHeaders.putAll(Map.of(
                "Prefect-Csrf-Client",
                "admin",
                "Prefect-Csrf-Token",
                grant.path("token").asText()));
        deploy("work");
        deploy("parked");
    }

    /** Runs a program that makes this deployment, and then really runs its flow. */
    void serve(String deployment, String program) {
        environment.putAll(
                Map.of("PREFECT_API_AUTH_STRING", "landed:" + PASSWORD, "PREFECT_RUNNER_POLL_FREQUENCY", "1"));
        launch("python", write("served.py", program));
        await("the deployment")
                .until(() -> send("GET", "/api/deployments/name/" + deployment, adminHeaders, "")
                                .status()
                        == 200);
    }

    /** Returns the deployment's id. */
    String deploy(String name) {
        String flow = admin("POST", "/api/flows/", json("{name: churn model}"))
                .path("id")
                .asText();
        return admin("POST", "/api/deployments/", json("""
                {name: %s, flow_id: '%s', enforce_parameter_schema: true,
                 parameter_openapi_schema: {type: object, properties: {model: {type: string}, epochs: {type: integer}}}}
                """, name, flow))
                .path("id")
                .asText();
    }

    @Override
    String yaml(String url, String target, String password) {
        return "prefect: {url: '%s/api', deployment: churn model/%s, user: landed, password: %s}"
                .formatted(url, target, password);
    }

    @Override
    boolean starts(Call call) {
        return call.line().endsWith("/create_flow_run");
    }

    @Override
    List<String> keysOf(String event) {
        return runsNamed(event).findValuesAsText("idempotency_key");
    }

    @Override
    String modelOf(String key) {
        return runsNamed(key).at("/0/parameters/model").asText();
    }

    @Override
    void finish(String key, boolean success) {
        begin(key);
        propose(key, success ? "{type: COMPLETED}" : "{type: FAILED}");
    }

    void begin(String key) {
        propose(key, "{type: PENDING}");
        propose(key, "{type: RUNNING}");
    }

    void propose(String key, String state) {
        admin("POST", path(key) + "/set_state", json("{state: %s}", state));
    }

    @Override
    void delete(String key) {
        admin("DELETE", path(key), "");
    }

    @Override
    void awaitStop(String key) {
        await("the run to be cancelled")
                .until(() -> get(path(key)).path("state_type").asText().startsWith("CANCELL"));
        propose(key, "{type: CANCELLED}");
    }

    private String path(String key) {
        return "/api/flow_runs/" + runsNamed(key).at("/0/id").asText();
    }

    private JsonNode runsNamed(String part) {
        return admin("POST", "/api/flow_runs/filter", json("{flow_runs: {name: {like_: %s}}}", part));
    }
}
