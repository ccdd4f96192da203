package dev.landed.job.prefect;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.text.Printable;
import dev.landed.job.Job;
import dev.landed.job.LaunchFailure;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.launcher.ApiAnswer;
import dev.landed.job.launcher.ApiLauncher;
import dev.landed.job.launcher.ApiServer;
import dev.landed.job.launcher.JsonApi;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An attempt's key is the name and the idempotency key of its flow run. Its handle is the run's id. */
final class PrefectLauncher extends ApiLauncher {
    private static final int PAGE = 200;

    private final Prefect prefect;
    private final ApiServer server;

    PrefectLauncher(Prefect prefect, InstantSource clock) {
        super(new JsonApi(
                "Prefect",
                prefect.server(),
                new PrefectLogin(prefect),
                prefect.login().redaction(),
                clock));
        this.prefect = prefect;
        this.server = prefect.server();
    }

    @Override
    public RemoteRun start(NewAttempt attempt) throws LaunchFailure {
        // Looked up each time, since a deployment that is deleted and deployed again has a new id.
        String deployment = deployment().path("id").asText();
        ObjectNode body = JsonApi.object().put("idempotency_key", attempt.key()).put("name", attempt.key());
        body.set("parameters", attempt.parameters());

        ApiAnswer answer = api.start(server.at("deployments", deployment, "create_flow_run"), body, attempt);
        // 409 is also the answer for a deployment with a broken schema, which would refuse any run.
        if (answer.status() == 413 || answer.says(409, "validation failed") || answer.says(422, "parameters")) {
            return existingOr(attempt.key(), answer.failure(REJECTED, "refused this run's parameters"));
        }
        JsonNode run = answer.having("id");
        String owner = run.path("deployment_id").asText(deployment);
        if (!owner.equals(deployment)) {
            requireDeleted(owner, attempt.key());
        }
        return run(run);
    }

    /** A key is unique in its flow, so a repeat can give the run of another deployment, or of ours before it was deleted and deployed again. */
    private void requireDeleted(String owner, String key) throws LaunchFailure {
        ApiAnswer answer = api.get(server.at("deployments", owner));
        if (answer.status() != 404) {
            throw new LaunchFailure(
                    NOT_STARTED,
                    "Prefect started nothing, because deployment %s of the same flow has used the key %s. If two daemons share the flow, give their jobs different names or parameters."
                            .formatted(
                                    Printable.of(
                                            answer.having("name").path("name").asText()),
                                    key));
        }
    }

    @Override
    public Optional<RemoteRun> find(String key) throws LaunchFailure {
        ObjectNode filter = JsonApi.object();
        filter.withArray("/flows/name/any_").add(prefect.flow());
        filter.withArray("/deployments/name/any_").add(prefect.deployment());
        filter.withArray("/flow_runs/idempotency_key/any_").add(key);
        return search(filter).stream().findFirst();
    }

    @Override
    protected Optional<RemoteRun> read(String handle) throws LaunchFailure {
        ApiAnswer answer = api.get(server.at("flow_runs", handle));
        return isGone(answer) ? Optional.empty() : Optional.of(run(answer.having("id")));
    }

    @Override
    protected List<RemoteRun> list(List<String> handles) throws LaunchFailure {
        List<RemoteRun> runs = new ArrayList<>();
        for (List<String> batch : batches(handles, PAGE)) {
            ObjectNode filter = JsonApi.object();
            batch.forEach(filter.withArray("/flow_runs/id/any_")::add);
            runs.addAll(search(filter));
        }
        return runs;
    }

    /** Ignores the answer's status, which is REJECT even when a scheduled run was cancelled. Following the run shows its state. */
    @Override
    public void cancel(String handle) throws LaunchFailure {
        ObjectNode body = JsonApi.object();
        body.putObject("state").put("type", "CANCELLING").put("message", "Cancelled by Landed.");
        ApiAnswer answer = api.post(server.at("flow_runs", handle, "set_state"), body);
        if (!isGone(answer)) {
            answer.having("status");
        }
    }

    @Override
    public List<String> check(Job job) throws LaunchFailure {
        JsonNode deployment = deployment();
        find("landed-doctor");

        List<String> warnings = new ArrayList<>();
        if (deployment.path("status").asText().equals("NOT_READY")) {
            warnings.add("No worker has asked for the deployment's runs lately, so they may never begin.");
        }
        if (deployment.path("paused").asBoolean()) {
            warnings.add(
                    "The deployment is paused, which stops only its schedules. To stop Landed's runs, use: landed pause job "
                            + job.name());
        }
        Set<String> given = job.parameters().fields().keySet();
        JsonNode schema = deployment.path("parameter_openapi_schema");
        given.stream()
                .filter(name ->
                        schema.has("properties") && !schema.path("properties").has(name))
                .forEach(name -> warnings.add("The flow declares no parameter " + name
                        + ". Prefect accepts such a run, which then crashes."));
        schema.path("required")
                .valueStream()
                .map(JsonNode::asText)
                .filter(name ->
                        !given.contains(name) && !deployment.path("parameters").has(name))
                .forEach(name -> warnings.add("The flow needs the parameter " + Printable.of(name)
                        + ", which neither the job nor the deployment gives."));
        return warnings;
    }

    private JsonNode deployment() throws LaunchFailure {
        ApiAnswer answer = api.get(server.at("deployments/name", prefect.flow(), prefect.deployment()));
        if (answer.says(404, "deployment.*not found")) {
            throw answer.failure(NOT_STARTED, "has no deployment " + prefect.flow() + "/" + prefect.deployment());
        }
        return answer.having("id");
    }

    private List<RemoteRun> search(ObjectNode filter) throws LaunchFailure {
        return api.post(server.at("flow_runs/filter"), filter)
                .body()
                .valueStream()
                .filter(run -> run.has("id"))
                .map(this::run)
                .toList();
    }

    private static boolean isGone(ApiAnswer answer) {
        return answer.says(404, "flow run.*not found");
    }

    private RemoteRun run(JsonNode run) {
        String id = run.path("id").asText();
        String state = run.path("state_name").asText("");
        String said = run.at("/state/message").asText("");
        Phase phase = switch (run.path("state_type").asText()) {
            case "COMPLETED" -> Phase.SUCCEEDED;
            case "FAILED", "CRASHED" -> Phase.FAILED;
            // Prefect itself cancels a run for which the deployment has no slot, and only the message says so.
            case "CANCELLED" -> said.startsWith("Deployment concurrency") ? Phase.FAILED : Phase.CANCELLED;
            case "PAUSED" -> Phase.BLOCKED;
            case "SCHEDULED" -> state.equals("Late") ? Phase.BLOCKED : Phase.ACTIVE;
            default -> Phase.ACTIVE;
        };
        String message = api.quote(said, run.path("parameters"));
        if (phase == Phase.BLOCKED) {
            message = state.equals("Late")
                    ? "No Prefect worker has picked it up. Check that its work pool has a worker and a free slot, and is not paused."
                    : "The flow run is paused. Resume it in Prefect.";
        }
        return new RemoteRun(id, phase, state, prefect.link(id), message);
    }
}
