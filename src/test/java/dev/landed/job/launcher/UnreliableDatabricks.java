package dev.landed.job.launcher;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.faults.Execution;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.job.launcher.JsonServer.Response;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The fake workspace over HTTP, for the fault run. Its runs take up to a second, and some first attempts fail. Even
 * between faults, the answer to one start in ten is lost after the run has begun.
 */
public final class UnreliableDatabricks implements AutoCloseable {
    private static final int ONE_IN = 10;

    private final FakeDatabricks workspace = new FakeDatabricks(InstantSource.system());
    private final List<Execution> executions = new ArrayList<>();
    private final Map<String, Execution> active = new HashMap<>();
    private final Random random;
    private final JsonServer server;
    private volatile Mode mode = Mode.WORKING;
    private int lostStarts;

    public enum Mode {
        WORKING,
        /** It acts on each request, and hangs up. */
        LOSING_ANSWERS,
        /** It answers 429, and does nothing. */
        REFUSING
    }

    public UnreliableDatabricks(long seed) {
        random = new Random(seed);
        server = new JsonServer(this::answer);
    }

    /** A job's keys, in flow style. A run is known by its parameters, so a wrong idempotency token shows as a repeat. */
    public String keys(String job) {
        return "databricks: {url: '%s', job-id: %d, token: %s}, parameters: {job: %s, event: '{{ id }}', key: '{{ key }}'}"
                .formatted(server.url(), FakeDatabricks.JOB, FakeDatabricks.PERSONAL_TOKEN, job);
    }

    public void become(Mode next) {
        mode = next;
    }

    public synchronized List<Execution> executions() {
        return List.copyOf(executions);
    }

    /** How many runs began without their sender being told. */
    public synchronized int lostStarts() {
        return lostStarts;
    }

    private synchronized Response answer(Call call) {
        if (mode == Mode.REFUSING) {
            return new Response(429, "{\"error_code\": \"REQUEST_LIMIT_EXCEEDED\"}");
        }
        Instant now = Instant.now();
        active.entrySet().removeIf(run -> endIfDue(workspace.runs.get(run.getKey()), run.getValue(), now));
        Response response = workspace.apply(call);
        boolean began = workspace.runs.size() > executions.size();
        boolean lost = mode == Mode.LOSING_ANSWERS || (began && random.nextInt(ONE_IN) == 0);
        if (began) {
            begin(
                    workspace.runs.get(
                            JsonApi.parse(response.body()).required("run_id").asText()),
                    now);
            lostStarts += lost ? 1 : 0;
        }
        return lost ? JsonServer.HANG_UP : response;
    }

    private void begin(ObjectNode run, Instant now) {
        Map<String, String> parameters = new HashMap<>();
        run.path("job_parameters")
                .forEach(one -> parameters.put(
                        one.path("name").asText(), one.path("value").asText()));
        String key = parameters.get("key");
        int attempt = Integer.parseInt(key.substring(key.lastIndexOf('-') + 1));
        Execution execution = new Execution(
                parameters.get("job"),
                parameters.get("event"),
                attempt,
                now,
                now.plusMillis(random.nextInt(100, 1_000)),
                attempt > 1 || random.nextInt(ONE_IN) > 0);
        run.putObject("state").put("life_cycle_state", "RUNNING");
        executions.add(execution);
        active.put(run.path("run_id").asText(), execution);
    }

    private static boolean endIfDue(ObjectNode run, Execution execution, Instant now) {
        boolean due = now.isAfter(execution.end());
        if (due) {
            run.putObject("state")
                    .put("life_cycle_state", "TERMINATED")
                    .put("result_state", execution.succeeded() ? "SUCCESS" : "FAILED");
        }
        return due;
    }

    @Override
    public void close() {
        server.close();
    }
}
