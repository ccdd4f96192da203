package dev.landed.job.airflow;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.event.LandedInterval;
import dev.landed.event.template.Template;
import dev.landed.job.Job;
import dev.landed.job.LaunchFailure;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.launcher.ApiAnswer;
import dev.landed.job.launcher.ApiLauncher;
import dev.landed.job.launcher.ApiServer;
import dev.landed.job.launcher.JsonApi;
import dev.landed.job.launcher.Redaction;
import java.time.Instant;
import java.time.InstantSource;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** An attempt's key is the id of its DAG run, and its handle too. */
final class AirflowLauncher extends ApiLauncher {
    private static final int PAGE = 100;
    private static final String TASKS_UNREAD =
            "Landed cannot see whether any task ran. Let the login read the DAG's task instances";
    private static final Pattern END_OF_INTERVAL = Pattern.compile("\\{\\{\\s*(cutoff|interval\\.end)\\s*}}");

    private final Airflow airflow;
    private final AirflowApi version;
    private final ApiServer server;
    private final String dag;
    private final InstantSource clock;

    AirflowLauncher(Airflow airflow, InstantSource clock) {
        this(airflow, new AirflowApi(airflow, clock), clock);
    }

    private AirflowLauncher(Airflow airflow, AirflowApi version, InstantSource clock) {
        super(new JsonApi("Airflow", airflow.server(), version, airflow.login().redaction(), clock));
        this.airflow = airflow;
        this.version = version;
        this.server = airflow.server();
        this.dag = airflow.dag();
        this.clock = clock;
    }

    @Override
    public RemoteRun start(NewAttempt attempt) throws LaunchFailure {
        List<String> dates = LogicalDates.of(attempt, airflow.logicalDate());
        for (int choice = 0; ; choice++) {
            String date = dates.isEmpty() ? null : dates.get(choice);
            ApiAnswer answer = api.start(ofDag("dagRuns"), request(attempt, date), attempt);
            if (answer.status() != 409) {
                return started(answer, attempt.key());
            }
            // The answer is the same for an id that is in use as for a date that is.
            Optional<RemoteRun> existing = existing(attempt.key());
            if (existing.isPresent()) {
                return existing.get();
            }
            if (date == null) {
                throw answer.failure(UNCLEAR, "reported a conflict, but shows no run " + attempt.key());
            }
            if (choice == dates.size() - 1) {
                throw answer.failure(REJECTED, "already has another run of " + dag + " with the logical date " + date);
            }
        }
    }

    private ObjectNode request(NewAttempt attempt, @Nullable String date) {
        ObjectNode body = JsonApi.object().put("dag_run_id", attempt.key());
        // Airflow 3 wants to be told that there is no date. Airflow 2 refuses that, and takes the present time.
        if (date != null || !version.wasTwo()) {
            body.put("logical_date", date);
        }
        LandedInterval interval = attempt.event().landedData().interval();
        if (interval != null) {
            body.put("data_interval_start", interval.start().toString())
                    .put("data_interval_end", interval.end().toString());
        }
        body.putObject("conf")
                .<ObjectNode>setAll(attempt.parameters())
                .set(Airflow.EVENT, JsonApi.parse(attempt.event().body()));
        return body;
    }

    private RemoteRun started(ApiAnswer answer, String key) throws LaunchFailure {
        // 400 is also the answer for import errors and for a ban on manual runs, which would refuse any run.
        if (answer.status() == 413
                || answer.says(400, "invalid input for param|logical.date")
                || answer.says(422, "logical_date|conf")) {
            return existingOr(key, answer.failure(REJECTED, "refused this run's date or parameters"));
        }
        return run(knownDag(answer).having("dag_run_id"));
    }

    @Override
    public Optional<RemoteRun> find(String key) throws LaunchFailure {
        return read(key);
    }

    @Override
    protected Optional<RemoteRun> read(String handle) throws LaunchFailure {
        ApiAnswer answer = api.get(ofDag("dagRuns", handle));
        if (isGone(answer, handle)) {
            return Optional.empty();
        }
        RemoteRun run = run(answer.having("dag_run_id"));
        return Optional.of(
                switch (run.phase()) {
                    case SUCCEEDED -> confirmed(run, answer.json().path("logical_date"));
                    case FAILED -> run.as(Phase.FAILED, failedTasks(run));
                    default -> run;
                });
    }

    /** Airflow leaves out each task whose dates do not cover the run's, and calls a run with none left a success. */
    private RemoteRun confirmed(RemoteRun run, JsonNode date) throws LaunchFailure {
        ApiAnswer tasks = tasks(run.handle(), "limit=1");
        if (tasks.status() == 403) {
            if (!date.isTextual()) {
                return run;
            }
            throw tasks.failure(NOT_STARTED, "calls run " + run.handle() + " a success, but " + TASKS_UNREAD);
        }
        if (!tasks.having("task_instances").path("task_instances").isEmpty()) {
            return skippedATask(run) ? run.as(Phase.SUCCEEDED_WITH_SKIPS, "") : run;
        }
        return run.as(
                Phase.FAILED,
                "Airflow ran no task, though it calls the run a success."
                        + (date.isTextual()
                                ? " Check that the DAG's start_date and end_date cover the logical date, "
                                        + Redaction.NONE.apply(date.asText()) + "."
                                : ""));
    }

    /** Marking a run failed skips the tasks that wait. If a teardown task is left, the run goes on, and ends as a success. */
    private boolean skippedATask(RemoteRun run) throws LaunchFailure {
        return tasks(run.handle(), "state=skipped&limit=1")
                .having("task_instances")
                .path("task_instances")
                .valueStream()
                .anyMatch(task -> task.path("state").asText().equals("skipped"));
    }

    /** The DAG's active runs. Others' runs are among them, so it reads no more pages than asking for each would cost. */
    @Override
    protected List<RemoteRun> list(List<String> handles) throws LaunchFailure {
        List<RemoteRun> runs = new ArrayList<>();
        for (int page = 1; page < handles.size(); page++) {
            JsonNode listed = api.get(query(
                            ofDag("dagRuns"), "state=queued&state=running&limit=" + PAGE + "&offset=" + runs.size()))
                    .having("dag_runs");
            listed.path("dag_runs").forEach(run -> runs.add(run(run)));
            if (listed.path("dag_runs").isEmpty()
                    || runs.size() >= listed.path("total_entries").asInt()) {
                break;
            }
        }
        return runs;
    }

    /** A run does not say that its DAG is paused, so that takes a further request. */
    @Override
    public List<RemoteRun> follow(Set<String> handles) throws LaunchFailure {
        List<RemoteRun> runs = super.follow(handles);
        Optional<String> obstacle = runs.stream().anyMatch(run -> run.phase() == Phase.ACTIVE)
                ? obstacle(ifPermitted(api.get(ofDag())))
                : Optional.empty();
        return runs.stream()
                .map(run -> run.phase() == Phase.ACTIVE && obstacle.isPresent()
                        ? run.as(Phase.BLOCKED, obstacle.get())
                        : run)
                .toList();
    }

    private String failedTasks(RemoteRun run) throws LaunchFailure {
        String tasks = ifPermitted(tasks(run.handle(), "state=failed&limit=10"))
                .path("task_instances")
                .valueStream()
                .map(task -> task.path("task_id").asText())
                .distinct()
                .collect(joining(", "));
        return tasks.isEmpty() ? "" : Redaction.NONE.apply("Failed tasks: " + tasks + ".");
    }

    private ApiAnswer tasks(String handle, String query) throws LaunchFailure {
        return api.get(query(ofDag("dagRuns", handle, "taskInstances"), query));
    }

    /** A detail that a run's state does not depend on. A refusal gives a body without the wanted fields. */
    private static JsonNode ifPermitted(ApiAnswer answer) throws LaunchFailure {
        return answer.status() == 429 ? answer.body() : answer.json();
    }

    /** Airflow has no cancelled state, and would turn a success into a failure too, so this looks first. */
    @Override
    public void cancel(String handle) throws LaunchFailure {
        if (read(handle).filter(run -> run.phase() == Phase.ACTIVE).isPresent()) {
            ApiAnswer answer = api.send(
                    "PATCH",
                    ofDag("dagRuns", handle),
                    "application/json",
                    JsonApi.object().put("state", "failed"));
            if (!isGone(answer, handle)) {
                answer.having("dag_run_id");
            }
        }
    }

    @Override
    public List<String> check(Job job) throws LaunchFailure {
        JsonNode found = knownDag(api.get(ofDag())).having("dag_id");
        if (found.path("has_import_errors").asBoolean()) {
            throw new LaunchFailure(
                    NOT_STARTED, "The file of DAG " + dag + " has import errors, so Airflow refuses to start it.");
        }
        if (isStale(found)) {
            throw new LaunchFailure(NOT_STARTED, stale());
        }
        JsonNode types = found.path("allowed_run_types");
        if (types.isArray()
                && types.valueStream().noneMatch(type -> type.asText().equals("manual"))) {
            throw new LaunchFailure(
                    NOT_STARTED, "DAG " + dag + " does not allow manual runs, and runs from the API count as manual.");
        }
        api.get(query(ofDag("dagRuns"), "limit=1")).having("dag_runs");

        List<String> warnings = new ArrayList<>(obstacle(found).stream().toList());
        int most = found.path("max_active_runs").asInt(Integer.MAX_VALUE);
        if (most < job.concurrency()) {
            warnings.add("The DAG's max_active_runs is " + most
                    + ", so further attempts queue in Airflow while their timeout runs.");
        }
        if (tasks("~", "limit=1").status() == 403) {
            warnings.add("A run with a logical date will not count as a success, because " + TASKS_UNREAD + ".");
        }
        if (version.wasOlderThanSupported()) {
            warnings.add("This Airflow is older than 2.11, and may refuse a run's data interval. Upgrade it.");
        }
        Template date = airflow.logicalDate();
        if (date != null && END_OF_INTERVAL.matcher(date.text()).find()) {
            warnings.add(
                    "logical-date is the end of the interval, so ds is not the day that the run is for. Remove logical-date, and it will be.");
        }
        return warnings;
    }

    private HttpUrl ofDag(String... names) throws LaunchFailure {
        return server.at((version.isTwo(api) ? "api/v1/dags/" : "api/v2/dags/") + dag, names);
    }

    private static HttpUrl query(HttpUrl url, String query) {
        return url.newBuilder().query(query).build();
    }

    private ApiAnswer knownDag(ApiAnswer answer) throws LaunchFailure {
        if (answer.says(404, "dag.*not found")) {
            throw answer.failure(NOT_STARTED, "has no DAG " + dag + ". Check the id, and that its file is deployed");
        }
        // Airflow 2 answers 403 to a login that it does not know, too.
        if ((answer.status() == 401 || answer.status() == 403)
                && version.wasTwo()
                && airflow.login().token() == null) {
            throw answer.failure(
                    NOT_STARTED,
                    "refused the login, or it lacks a permission. Check user, password and role, and that its [api] auth_backends has airflow.api.auth.backend.basic_auth");
        }
        return answer;
    }

    private static boolean isGone(ApiAnswer answer, String handle) {
        return answer.says(404, "run.id.*" + Pattern.quote(handle) + ".*not found");
    }

    private Optional<String> obstacle(JsonNode found) {
        if (isStale(found)) {
            return Optional.of(stale());
        }
        return found.path("is_paused").asBoolean()
                ? Optional.of("DAG " + dag + " is paused, so its runs wait. Unpause it in Airflow.")
                : Optional.empty();
    }

    private static boolean isStale(JsonNode found) {
        return found.path("is_stale").asBoolean() || !found.path("is_active").asBoolean(true);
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
                link(id).toString(),
                early ? "Its logical date is in the future, and Airflow starts no task before then." : "");
    }

    private HttpUrl link(String id) {
        return version.wasTwo()
                ? query(server.at("dags", dag, "grid"), "dag_run_id=" + id)
                : server.at("dags", dag, "runs", id);
    }

    private boolean isInTheFuture(String date) {
        try {
            return Instant.parse(date).isAfter(clock.instant());
        } catch (DateTimeParseException none) {
            return false;
        }
    }
}
