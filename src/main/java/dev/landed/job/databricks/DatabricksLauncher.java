package dev.landed.job.databricks;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.http.HttpCall;
import dev.landed.base.text.Printable;
import dev.landed.job.Job;
import dev.landed.job.LaunchFailure;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.launcher.ApiAnswer;
import dev.landed.job.launcher.ApiLauncher;
import dev.landed.job.launcher.ApiLogin;
import dev.landed.job.launcher.ApiServer;
import dev.landed.job.launcher.JsonApi;
import dev.landed.job.launcher.LoginSettings;
import dev.landed.job.launcher.TokenLogin;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** An attempt's key is the idempotency token of its run. Its handle is the run's id. */
final class DatabricksLauncher extends ApiLauncher {
    private static final String JOBS = "api/2.2/jobs/";
    private static final int PAGE = 25;
    private static final Set<String> ENDED = Set.of("TERMINATED", "SKIPPED", "INTERNAL_ERROR");

    private final ApiServer server;
    private final long jobId;

    DatabricksLauncher(Databricks databricks, InstantSource clock) {
        super(new JsonApi(
                "Databricks",
                databricks.server(),
                login(databricks, clock),
                databricks.login().redaction(),
                clock));
        this.server = databricks.server();
        this.jobId = databricks.jobId();
    }

    private static ApiLogin login(Databricks databricks, InstantSource clock) {
        LoginSettings login = databricks.login();
        if (login.token() != null) {
            return api -> login.headers();
        }
        Map<String, String> headers = new HashMap<>(login.headers());
        headers.put("Content-Type", "application/x-www-form-urlencoded");
        // A secret may be limited to some scopes, and a request for a wider one is refused.
        List<HttpCall> requests = Stream.of("all-apis", "jobs")
                .map(scope -> new HttpCall(
                        "POST",
                        databricks.server().at("oidc/v1/token"),
                        headers,
                        "grant_type=client_credentials&scope=" + scope))
                .toList();
        return new TokenLogin(requests, "client-id and client-secret", clock);
    }

    @Override
    public RemoteRun start(NewAttempt attempt) throws LaunchFailure {
        ObjectNode body = JsonApi.object().put("job_id", jobId).put("idempotency_token", attempt.key());
        // Without queueing, a run that finds the job busy is skipped.
        body.putObject("queue").put("enabled", true);
        attempt.parameters()
                .forEachEntry(
                        (name, value) -> body.withObject("/job_parameters").put(name, JsonApi.asText(value)));

        ApiAnswer answer = knownJob(api.start(server.at(JOBS + "run-now"), body, attempt));
        if (answer.says("idempotency.*deleted|deleted.*idempotency")) {
            throw answer.failure(REJECTED, "had a run with this key, which was deleted");
        }
        if (answer.status() == 413 || answer.says(400, "parameter")) {
            // An earlier request may have had other parameters, and there is no way to look for its run.
            throw answer.failure(attempt.repeat() ? UNCLEAR : REJECTED, "refused this run's parameters");
        }
        return started(answer.having("run_id").path("run_id").asText(), attempt.key());
    }

    /** The answer to a start has only the id. The run exists whether or not it can be read just now. */
    private RemoteRun started(String id, String key) throws LaunchFailure {
        JsonNode run;
        try {
            run = api.get(url("runs/get", "run_id=" + id)).having("run_id");
        } catch (LaunchFailure unread) {
            return new RemoteRun(id, Phase.ACTIVE, "", "", "");
        }
        long owner = run.path("job_id").asLong(jobId);
        if (owner != jobId) {
            throw new LaunchFailure(
                    NOT_STARTED,
                    "Databricks started nothing, because job %d has used the key %s. If two daemons share the workspace, give their jobs different names or parameters."
                            .formatted(owner, key));
        }
        return run(run);
    }

    /** Databricks cannot search by token. A repeated start gives the first run. */
    @Override
    public Optional<RemoteRun> find(String key) {
        return Optional.empty();
    }

    @Override
    protected Optional<RemoteRun> read(String handle) throws LaunchFailure {
        ApiAnswer answer = api.get(url("runs/get", "run_id=" + handle));
        return isMissing(answer, "run") ? Optional.empty() : Optional.of(run(answer.having("run_id")));
    }

    /** The job's active runs. Others' runs are among them, so it reads no more pages than asking for each would cost. */
    @Override
    protected List<RemoteRun> list(List<String> handles) throws LaunchFailure {
        List<RemoteRun> runs = new ArrayList<>();
        HttpUrl first = url("runs/list", "active_only=true&limit=" + PAGE + "&job_id=" + jobId);
        HttpUrl next = first;
        for (int page = 1; page < handles.size(); page++) {
            ApiAnswer answer = api.get(next);

            answer.body().path("runs").forEach(run -> runs.add(run(run)));
            String token = answer.json().path("next_page_token").asText("");
            if (token.isEmpty()) {
                break;
            }
            next = first.newBuilder().addQueryParameter("page_token", token).build();
        }
        return runs;
    }

    @Override
    public void cancel(String handle) throws LaunchFailure {
        ApiAnswer answer =
                api.post(server.at(JOBS + "runs/cancel"), JsonApi.object().put("run_id", Long.parseLong(handle)));
        if (!answer.successful() && !isMissing(answer, "run")) {
            throw answer.failure(NOT_STARTED);
        }
    }

    @Override
    public List<String> check(Job job) throws LaunchFailure {
        JsonNode settings = knownJob(api.get(url("get", "job_id=" + jobId)))
                .having("settings")
                .path("settings");
        List<String> warnings = new ArrayList<>();
        int most = settings.path("max_concurrent_runs").asInt(1);
        if (most < job.concurrency()) {
            warnings.add("The job's max_concurrent_runs is " + most
                    + ", so further attempts queue in Databricks while their timeout runs.");
        }
        List<String> declared = settings.path("parameters").findValuesAsText("name");
        job.parameters().fields().keySet().stream()
                .filter(name -> !declared.contains(name))
                .forEach(name -> warnings.add("The Databricks job declares no parameter " + name + "."));
        if (settings.has("continuous")
                && !settings.at("/continuous/pause_status").asText().equals("PAUSED")) {
            warnings.add(
                    "The Databricks job is continuous, so each start cancels its active run. Remove that trigger.");
        }
        if (!job.parameters().fields().isEmpty()) {
            settings.path("tasks")
                    .valueStream()
                    .filter(DatabricksLauncher::getsNoJobParameters)
                    .forEach(
                            task -> warnings.add(
                                    "Task " + Printable.of(task.path("task_key").asText())
                                            + " is a script or a JAR, and gets none of the job's parameters. Name them among its own, as in {{job.parameters.NAME}}."));
        }
        return warnings;
    }

    private static boolean getsNoJobParameters(JsonNode task) {
        return Stream.of("spark_python_task", "spark_jar_task", "spark_submit_task")
                .flatMap(kind -> task.findValues(kind).stream())
                .anyMatch(program -> !program.path("parameters").toString().contains("job.parameters"));
    }

    private HttpUrl url(String path, String query) {
        return server.at(JOBS + path).newBuilder().query(query).build();
    }

    private ApiAnswer knownJob(ApiAnswer answer) throws LaunchFailure {
        // A missing run's message may name its job, too.
        if (isMissing(answer, "job") && !isMissing(answer, "run")) {
            throw answer.failure(NOT_STARTED, "has no job " + jobId + " that this login can see");
        }
        return answer;
    }

    /** Goes by the message, since the status may be 400. */
    private static boolean isMissing(ApiAnswer answer, String what) {
        String words = "\\b" + what + ":? \\d+( in job:? \\d+)? does( not|n't) exist";
        return answer.says(400, words) || answer.says(404, words);
    }

    /** The API describes a run twice: {@code state}, and the newer {@code status}, which is to replace it. */
    private RemoteRun run(JsonNode run) {
        String stage = either(run, "/state/life_cycle_state", "/status/state");
        String older = run.at("/state/result_state").asText("");
        String code = run.at("/status/termination_details/code").asText("");
        String result = older.isEmpty() || (older.equals("SUCCESS") && !code.isEmpty()) ? code : older;
        // Only the code tells a person's cancel from the platform's, as at a timeout.
        boolean byAPerson = code.isEmpty() ? older.equals("CANCELED") : code.equals("USER_CANCELED");
        // SUCCESS_WITH_FAILURES is none: the work may have failed, and only a clean-up after it passed.
        Phase ending = result.equals("SUCCESS") ? Phase.SUCCEEDED : byAPerson ? Phase.CANCELLED : Phase.FAILED;
        Phase phase = ENDED.contains(stage) ? ending : Phase.ACTIVE;
        String queued =
                stage.equals("QUEUED") ? either(run, "/state/queue_reason", "/status/queue_details/message") : "";
        String said =
                queued.isEmpty() ? either(run, "/state/state_message", "/status/termination_details/message") : queued;
        ArrayNode parameters =
                JsonApi.object().arrayNode().addAll(run.path("job_parameters").findValues("value"));
        String link = run.path("run_page_url").asText("");
        return new RemoteRun(
                run.path("run_id").asText(),
                phase,
                phase == Phase.ACTIVE || result.isEmpty() ? stage : result,
                HttpUrl.parse(link) == null ? "" : link,
                said.isEmpty() && result.equals("SUCCESS_WITH_FAILURES")
                        ? "Some of its tasks failed."
                        : api.quote(said, parameters));
    }

    private static String either(JsonNode run, String older, String newer) {
        String text = run.at(older).asText("");
        return text.isEmpty() ? run.at(newer).asText("") : text;
    }
}
