package dev.landed.job.airflow;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.http.HttpCall;
import dev.landed.base.yaml.Secret;
import dev.landed.event.template.Template;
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
import dev.landed.job.launcher.Redaction;
import dev.landed.job.launcher.TokenLogin;
import java.time.Instant;
import java.time.InstantSource;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** An attempt's key is the id of its DAG run, and its handle too. */
final class AirflowLauncher extends ApiLauncher {
    private static final String DAGS = "api/v2/dags";
    private static final int PAGE = 100;

    private final Airflow airflow;
    private final ApiServer server;
    private final String dag;
    private final InstantSource clock;

    AirflowLauncher(Airflow airflow, InstantSource clock) {
        super(new JsonApi(
                "Airflow",
                airflow.server(),
                login(airflow, clock),
                airflow.login().redaction(),
                clock));
        this.airflow = airflow;
        this.server = airflow.server();
        this.dag = airflow.dag();
        this.clock = clock;
    }

    private static ApiLogin login(Airflow airflow, InstantSource clock) {
        LoginSettings login = airflow.login();
        Secret password = login.secret();
        if (login.token() != null || password == null) {
            return api -> login.headers();
        }
        String body = JsonApi.object()
                .put("username", login.name())
                .put("password", password.reveal())
                .toString();
        HttpCall request = new HttpCall(
                "POST", airflow.server().at("auth/token"), Map.of("Content-Type", "application/json"), body);
        return new TokenLogin(request, "user and password", clock);
    }

    @Override
    public RemoteRun start(NewAttempt attempt) throws LaunchFailure {
        Template template = airflow.logicalDate();
        String date = template == null ? null : template.fill(attempt.values());
        ObjectNode body = JsonApi.object().put("dag_run_id", attempt.key()).put("logical_date", date);
        body.putObject("conf")
                .<ObjectNode>setAll(attempt.parameters())
                .set(Airflow.EVENT, JsonApi.parse(attempt.event().body()));

        ApiAnswer answer = api.start(server.at(DAGS, dag, "dagRuns"), body, attempt);
        if (answer.status() == 409) {
            // The answer is the same for an id that is in use as for a date that is.
            return existingOr(
                    attempt.key(),
                    date == null
                            ? answer.failure(UNCLEAR, "reported a conflict, but shows no run " + attempt.key())
                            : answer.failure(
                                    REJECTED, "already has another run of " + dag + " with the logical date " + date));
        }
        // 400 is also the answer for import errors and for a ban on manual runs, which would refuse any run.
        if (answer.status() == 413
                || answer.says(400, "invalid input for param|logical.date")
                || answer.says(422, "logical_date|conf")) {
            return existingOr(attempt.key(), answer.failure(REJECTED, "refused this run's date or parameters"));
        }
        return run(knownDag(answer).having("dag_run_id"));
    }

    @Override
    public Optional<RemoteRun> find(String key) throws LaunchFailure {
        return read(key);
    }

    @Override
    protected Optional<RemoteRun> read(String handle) throws LaunchFailure {
        ApiAnswer answer = api.get(server.at(DAGS, dag, "dagRuns", handle));
        return isGone(answer, handle) ? Optional.empty() : Optional.of(run(answer.having("dag_run_id")));
    }

    /** The DAG's active runs. Others' runs are among them, so it reads no more pages than asking for each would cost. */
    @Override
    protected List<RemoteRun> list(List<String> handles) throws LaunchFailure {
        List<RemoteRun> runs = new ArrayList<>();
        for (int page = 1; page < handles.size(); page++) {
            ApiAnswer answer = api.get(server.at(DAGS, dag, "dagRuns")
                    .newBuilder()
                    .query("state=queued&state=running&limit=" + PAGE + "&offset=" + runs.size())
                    .build());

            JsonNode listed = answer.having("dag_runs");
            listed.path("dag_runs").forEach(run -> runs.add(run(run)));
            if (listed.path("dag_runs").isEmpty()
                    || runs.size() >= listed.path("total_entries").asInt()) {
                break;
            }
        }
        return runs;
    }

    /** A run says neither that its DAG is paused nor why it failed, so those take further requests. */
    @Override
    public List<RemoteRun> follow(Set<String> handles) throws LaunchFailure {
        List<RemoteRun> runs = super.follow(handles);
        Optional<String> obstacle = runs.stream().anyMatch(run -> run.phase() == Phase.ACTIVE)
                ? obstacle(ifPermitted(server.at(DAGS, dag)))
                : Optional.empty();
        List<RemoteRun> explained = new ArrayList<>();
        for (RemoteRun run : runs) {
            if (run.phase() == Phase.FAILED) {
                explained.add(new RemoteRun(run.handle(), run.phase(), run.state(), run.url(), failedTasks(run)));
            } else if (run.phase() == Phase.ACTIVE && obstacle.isPresent()) {
                explained.add(new RemoteRun(run.handle(), Phase.BLOCKED, run.state(), run.url(), obstacle.get()));
            } else {
                explained.add(run);
            }
        }
        return explained;
    }

    private String failedTasks(RemoteRun run) throws LaunchFailure {
        HttpUrl url = server.at(DAGS, dag, "dagRuns", run.handle(), "taskInstances")
                .newBuilder()
                .query("state=failed&limit=10")
                .build();
        String tasks = ifPermitted(url)
                .path("task_instances")
                .valueStream()
                .map(task -> task.path("task_id").asText())
                .distinct()
                .collect(joining(", "));
        return tasks.isEmpty() ? "" : Redaction.NONE.apply("Failed tasks: " + tasks + ".");
    }

    /** A detail that a run's state does not depend on. A refusal gives a body without the wanted fields. */
    private JsonNode ifPermitted(HttpUrl url) throws LaunchFailure {
        ApiAnswer answer = api.get(url);
        return answer.status() == 429 ? answer.body() : answer.json();
    }

    /** Airflow has no cancelled state, and would turn a success into a failure too, so this looks first. */
    @Override
    public void cancel(String handle) throws LaunchFailure {
        if (read(handle).filter(run -> run.phase() == Phase.ACTIVE).isPresent()) {
            ApiAnswer answer = api.send(
                    "PATCH",
                    server.at(DAGS, dag, "dagRuns", handle),
                    "application/json",
                    JsonApi.object().put("state", "failed"));
            if (!isGone(answer, handle)) {
                answer.having("dag_run_id");
            }
        }
    }

    @Override
    public List<String> check(Job job) throws LaunchFailure {
        JsonNode found = knownDag(api.get(server.at(DAGS, dag))).having("dag_id");
        if (found.path("has_import_errors").asBoolean()) {
            throw new LaunchFailure(
                    NOT_STARTED, "The file of DAG " + dag + " has import errors, so Airflow refuses to start it.");
        }
        if (found.path("is_stale").asBoolean()) {
            throw new LaunchFailure(NOT_STARTED, stale());
        }
        JsonNode types = found.path("allowed_run_types");
        if (types.isArray()
                && types.valueStream().noneMatch(type -> type.asText().equals("manual"))) {
            throw new LaunchFailure(
                    NOT_STARTED, "DAG " + dag + " does not allow manual runs, and runs from the API count as manual.");
        }
        api.get(server.at(DAGS, dag, "dagRuns").newBuilder().query("limit=1").build())
                .having("dag_runs");

        List<String> warnings = new ArrayList<>(obstacle(found).stream().toList());
        int most = found.path("max_active_runs").asInt(Integer.MAX_VALUE);
        if (most < job.concurrency()) {
            warnings.add("The DAG's max_active_runs is " + most
                    + ", so further attempts queue in Airflow while their timeout runs.");
        }
        return warnings;
    }

    private ApiAnswer knownDag(ApiAnswer answer) throws LaunchFailure {
        if (answer.says(404, "dag.*not found")) {
            throw answer.failure(NOT_STARTED, "has no DAG " + dag + ". Check the id, and that its file is deployed");
        }
        return answer;
    }

    private static boolean isGone(ApiAnswer answer, String handle) {
        return answer.says(404, "run_id.*" + Pattern.quote(handle) + ".*not found");
    }

    private Optional<String> obstacle(JsonNode found) {
        if (found.path("is_stale").asBoolean()) {
            return Optional.of(stale());
        }
        return found.path("is_paused").asBoolean()
                ? Optional.of("DAG " + dag + " is paused, so its runs wait. Unpause it in Airflow.")
                : Optional.empty();
    }

    private String stale() {
        return "Airflow no longer finds DAG " + dag + " in its files. Deploy it again, or fix its import errors.";
    }

    private RemoteRun run(JsonNode run) {
        String id = run.path("dag_run_id").asText();
        String state = run.path("state").asText();
        Phase phase = switch (state) {
            case "success" -> Phase.SUCCEEDED;
            case "failed" -> Phase.FAILED;
            default -> Phase.ACTIVE;
        };
        boolean early =
                phase == Phase.ACTIVE && isInTheFuture(run.path("logical_date").asText());
        return new RemoteRun(
                id,
                phase,
                state,
                server.at("dags", dag, "runs", id).toString(),
                early ? "Its logical date is in the future, and Airflow starts no task before then." : "");
    }

    private boolean isInTheFuture(String date) {
        try {
            return Instant.parse(date).isAfter(clock.instant());
        } catch (DateTimeParseException none) {
            return false;
        }
    }
}
