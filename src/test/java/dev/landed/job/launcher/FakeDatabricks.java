package dev.landed.job.launcher;

import static dev.landed.job.launcher.Attempts.json;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.job.launcher.JsonServer.Response;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import okhttp3.HttpUrl;

/** A workspace with one job, as the Jobs API 2.2 and its OAuth are documented. It refuses whatever they do not describe. */
final class FakeDatabricks implements Function<Call, Response> {
    static final long JOB = 871263450912L;
    static final String CLIENT_SECRET = "dose-0123456789";
    static final String PERSONAL_TOKEN = "dapi-0123456789";

    private static final Set<String> ENDED = Set.of("TERMINATED", "SKIPPED", "INTERNAL_ERROR");

    private final InstantSource clock;
    private final Map<String, Instant> expiries = new HashMap<>(Map.of(PERSONAL_TOKEN, Instant.MAX));
    private final Map<String, String> runOfToken = new HashMap<>();
    private int grants;

    /** The one scope that the secret may ask for. */
    volatile String scope = "all-apis";

    /** The real API has two wordings for a run that does not exist. */
    volatile boolean namesTheJobOfAMissingRun;

    final ObjectNode settings = (ObjectNode) json("{max_concurrent_runs: 1, parameters: [{name: table, default: ''}]}");
    final Map<String, ObjectNode> runs = new LinkedHashMap<>();

    FakeDatabricks(InstantSource clock) {
        this.clock = clock;
    }

    synchronized void revokeTokens() {
        expiries.clear();
    }

    @Override
    public synchronized Response apply(Call call) {
        if (call.line().equals("POST /oidc/v1/token")) {
            return grant(call);
        }
        String token = String.valueOf(call.headers().getFirst("Authorization")).replaceFirst("^Bearer ", "");
        // Azure refuses a token in its last 30 seconds.
        if (!clock.instant().plusSeconds(30).isBefore(expiries.getOrDefault(token, Instant.MIN))) {
            return error(403, "PERMISSION_DENIED", "Invalid access token " + token);
        }
        if (call.method().equals("POST")
                && !"application/json".equals(call.headers().getFirst("Content-Type"))) {
            return error(400, "MALFORMED_REQUEST", "The body must be JSON");
        }
        JsonNode body = JsonApi.parse(call.body());
        return switch (call.line()) {
            case "POST /api/2.2/jobs/run-now" -> ofJob(body.path("job_id").toString(), () -> runNow(body));
            case "GET /api/2.2/jobs/get" ->
                ofJob(
                        call.url().queryParameter("job_id"),
                        () -> new Response(200, json("{job_id: %d, settings: %s}", JOB, settings)));
            case "GET /api/2.2/jobs/runs/list" -> ofJob(call.url().queryParameter("job_id"), () -> list(call.url()));
            case "GET /api/2.2/jobs/runs/get" -> ofRun(call.url().queryParameter("run_id"), run -> run);
            case "POST /api/2.2/jobs/runs/cancel" ->
                ofRun(body.path("run_id").toString(), run -> {
                    if (isActive(run)) {
                        run.set("state", json("{life_cycle_state: TERMINATING}"));
                    }
                    return JsonApi.object();
                });
            default -> error(404, "ENDPOINT_NOT_FOUND", "No API found for '" + call.line() + "'");
        };
    }

    private Response grant(Call call) {
        if (!okhttp3.Credentials.basic("landed", CLIENT_SECRET)
                .equals(call.headers().getFirst("Authorization"))) {
            return new Response(401, json("{error: invalid_client, error_description: Client authentication failed}"));
        }
        if (!"application/x-www-form-urlencoded".equals(call.headers().getFirst("Content-Type"))
                || !call.body().startsWith("grant_type=client_credentials&scope=")) {
            return new Response(400, json("{error: invalid_request}"));
        }
        String asked = call.body().substring(call.body().lastIndexOf('=') + 1);
        if (!asked.equals(scope)) {
            return new Response(
                    403,
                    JsonApi.object()
                            .put("error", "access_denied")
                            .put("error_description", "Scopes '" + asked + "' are not assigned to the client landed"));
        }
        String token = "oauth-" + ++grants;
        expiries.put(token, clock.instant().plusSeconds(3600));
        return new Response(200, json("{access_token: %s, token_type: Bearer, expires_in: 3600}", token));
    }

    private Response runNow(JsonNode body) {
        String token = body.path("idempotency_token").asText();
        if (token.length() > 64
                || !body.propertyStream()
                        .map(Map.Entry::getKey)
                        .allMatch(Set.of("job_id", "idempotency_token", "job_parameters", "queue")::contains)) {
            return error(400, "MALFORMED_REQUEST", "Could not parse the request");
        }
        ArrayNode parameters = JsonApi.object().arrayNode();
        for (Map.Entry<String, JsonNode> parameter : body.path("job_parameters").properties()) {
            if (!parameter.getKey().matches("[\\w.-]+") || !parameter.getValue().isTextual()) {
                return error(400, "INVALID_PARAMETER_VALUE", "Invalid job parameter " + parameter);
            }
            parameters.addObject().put("name", parameter.getKey()).set("value", parameter.getValue());
        }
        if (token.isEmpty() || !runOfToken.containsKey(token)) {
            String id = Long.toString(5_000_000_000L + runOfToken.size());
            boolean busy = runs.values().stream().anyMatch(FakeDatabricks::isActive);
            String stage = !busy ? "PENDING" : body.at("/queue/enabled").asBoolean() ? "QUEUED" : "SKIPPED";
            runs.put(id, (ObjectNode) json("""
                    {run_id: %1$s, job_id: %2$d, run_page_url: 'https://workspace.example/jobs/%2$d/runs/%1$s',
                     state: {life_cycle_state: %3$s}, job_parameters: %4$s}""", id, JOB, stage, parameters));
            if (stage.equals("QUEUED")) {
                runs.get(id).withObject("/state").put("queue_reason", "The job has reached its limit of 1 active run.");
            }
            runOfToken.put(token, id);
        }
        String id = runOfToken.get(token);
        // That this is an error is documented. Its status and words are not.
        return runs.containsKey(id)
                ? new Response(200, json("{run_id: %s}", id))
                : error(400, "INVALID_PARAMETER_VALUE", "The run with this idempotency token was deleted.");
    }

    private Response list(HttpUrl url) {
        int limit = Integer.parseInt(requireNonNullElse(url.queryParameter("limit"), "20"));
        if (limit > 25) {
            return error(400, "INVALID_PARAMETER_VALUE", "The limit is at most 25");
        }
        int from = Integer.parseInt(requireNonNullElse(url.queryParameter("page_token"), "+0"));
        List<ObjectNode> all = runs.values().stream()
                .filter(run -> isActive(run) || !"true".equals(url.queryParameter("active_only")))
                .toList();
        ObjectNode page = JsonApi.object();
        // An empty list is left out.
        all.stream()
                .skip(from)
                .limit(limit)
                .forEach(run -> page.withArrayProperty("runs").add(run));
        return new Response(200, from + limit < all.size() ? page.put("next_page_token", "+" + (from + limit)) : page);
    }

    private static Response ofJob(String id, Supplier<Response> answer) {
        return Long.toString(JOB).equals(id)
                ? answer.get()
                : error(400, "INVALID_PARAMETER_VALUE", "Job " + id + " does not exist.");
    }

    private Response ofRun(String id, Function<ObjectNode, JsonNode> answer) {
        return runs.containsKey(id)
                ? new Response(200, answer.apply(runs.get(id)))
                : error(
                        400,
                        "INVALID_PARAMETER_VALUE",
                        namesTheJobOfAMissingRun
                                ? "Run: " + id + " in job: " + JOB + " doesn't exist"
                                : "Run " + id + " does not exist.");
    }

    private static boolean isActive(JsonNode run) {
        return !ENDED.contains(run.at("/state/life_cycle_state").asText());
    }

    private static Response error(int status, String code, String message) {
        return new Response(status, JsonApi.object().put("error_code", code).put("message", message));
    }
}
