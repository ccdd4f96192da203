package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.launcher.Attempts.failure;
import static dev.landed.job.launcher.Attempts.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.RunState;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.job.launcher.JsonServer.Response;
import dev.landed.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What would take too long to bring about in a real Airflow. {@link AirflowContract} has the main paths. */
class AirflowTest {
    private static final String START = "POST .*/dagRuns";
    private static final String DAY =
            "{interval: {start: '2026-05-06T22:00:00Z', end: '2026-05-07T22:00:00Z', date: '2026-05-07'}}";

    private final ManualClock clock = new ManualClock(Instant.parse("2026-05-10T10:00:00Z"));

    /** By a pattern of the request's line. The last that matches counts. */
    private final Map<String, Response> answers = new LinkedHashMap<>();

    @AutoClose
    private final JsonServer server = new JsonServer(call -> answers.entrySet().stream()
            .filter(answer -> call.line().matches(answer.getKey()))
            .map(Map.Entry::getValue)
            .reduce(new Response(404, "{}"), (earlier, later) -> later));

    @AutoClose
    private Launcher launcher = launcher("token: t");

    AirflowTest() {
        answer(START, 200, "{dag_run_id: k, state: queued}");
        answer("GET .*/dags/d", 200, "{dag_id: d}");
        answer("GET .*/dagRuns", 200, "{dag_runs: []}");
        answer("GET .*/taskInstances", 200, "{task_instances: [{task_id: a}]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Berlin's day               | 2026-05-06T22:00:00Z | 24 | 2026-05-07 | 2026-05-07T00:00:00
            Berlin's shortest day      | 2026-03-28T23:00:00Z | 23 | 2026-03-29 | 2026-03-29T00:00:00
            Kiritimati's day           | 2026-05-06T10:00:00Z | 24 | 2026-05-07 | 2026-05-07T00:00:00
            Berlin's day from 06:00    | 2026-05-07T04:00:00Z | 24 | 2026-05-07 | 2026-05-07T04:00:00
            Los Angeles' day           | 2026-05-07T07:00:00Z | 24 | 2026-05-07 | 2026-05-07T07:00:00
            New York's day from 22:00  | 2026-05-08T02:00:00Z | 24 | 2026-05-07 | 2026-05-07T23:59:59
            Berlin's first hour        | 2026-05-06T22:00:00Z |  1 | 2026-05-07 | 2026-05-06T22:00:00
            """)
    void aDayHasItsLocalDateInUtcAndAnHourItsStart(String name, Instant start, int hours, String date, String logical)
            throws LaunchFailure {
        Instant end = start.plus(Duration.ofHours(hours));

        launcher.start(Attempts.attempt(
                "{}", "{interval: {start: '%s', end: '%s', date: '%s'}}".formatted(start, end, date), null));

        JsonNode sent = starts().get(0);
        assertThat(sent.path("logical_date").asText()).as(name).matches(logical + "\\.\\d{3,6}Z");
        assertThat(sent.path("data_interval_start").asText()).isEqualTo(start.toString());
        assertThat(sent.path("data_interval_end").asText()).isEqualTo(end.toString());
    }

    @ParameterizedTest
    @CsvSource({
        "{{ interval.date }}, 2026-05-07T00:00:00Z",
        "{{ interval.start }}, 2026-05-06T22:00:00Z",
        "{{ interval.date }} 06:00:00+02:00, 2026-05-07T04:00:00Z"
    })
    void aGivenDateIsSentWithTheInterval(String template, String logical) throws LaunchFailure {
        try (Launcher dated = launcher("token: t, logical-date: '" + template + "'")) {
            dated.start(Attempts.attempt("{}", DAY, null));
        }

        assertThat(starts().get(0).path("logical_date").asText()).isEqualTo(logical);
        assertThat(starts().get(0).path("data_interval_end").asText()).isEqualTo("2026-05-07T22:00:00Z");
    }

    @Test
    void whileItsDateIsTakenAnAttemptTriesAFewOthers() {
        NewAttempt attempt = Attempts.attempt("{}", DAY, null);
        answer(START, 409, "{}");
        answer("GET .*/dagRuns/.*", 404, "{detail: 'run_id " + attempt.key() + " was not found'}");

        failure(REJECTED, () -> launcher.start(attempt)).contains("another run of d with the logical date 2026-05-07");

        assertThat(starts())
                .extracting(sent -> sent.path("logical_date").asText())
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    @Test
    void anUpgradeFromTwoToThreeIsNoticed() throws LaunchFailure {
        launcher.close();
        launcher = launcher("user: u, password: p");
        answer("GET /api/v1/version", 200, "{version: 2.11.2}");
        launcher.start(Attempts.attempt());

        answer("GET /api/v1/version", 404, "{}");
        answer("POST /auth/token", 201, "{access_token: jwt}");
        clock.advance(Duration.ofMinutes(2));
        launcher.start(Attempts.attempt());

        assertThat(server.calls)
                .filteredOn(call -> call.line().matches(START))
                .extracting(call -> call.line() + " " + call.headers().getFirst("Authorization"))
                .containsExactly("POST /api/v1/dags/d/dagRuns Basic dTpw", "POST /api/v2/dags/d/dagRuns Bearer jwt");
    }

    @Test
    void aServerThatIsSickIsNotTakenForEitherVersion() throws LaunchFailure {
        answer("GET /api/v1/version", 503, "{}");
        failure(NOT_STARTED, () -> launcher.start(Attempts.attempt()));

        answer("GET /api/v1/version", 200, "{version: 2.11.2+astro.1}");
        launcher.start(Attempts.attempt());

        assertThat(server.calls).extracting(Call::line).endsWith("POST /api/v1/dags/d/dagRuns");
        assertThat(starts()).hasSize(1);
    }

    @Test
    void aSuccessWithNoTaskHasFailedHoweverItIsFound() throws LaunchFailure {
        answer(START, 409, "{}");
        answer("GET .*/dagRuns/[^/]+", 200, "{dag_run_id: k, state: success, logical_date: '2026-05-07T00:00:00Z'}");
        answer("GET .*/taskInstances", 200, "{task_instances: []}");

        assertThat(List.of(
                        launcher.start(Attempts.attempt()),
                        launcher.find("k").orElseThrow(),
                        launcher.follow(Set.of("k")).get(0)))
                .extracting(RemoteRun::phase)
                .containsOnly(Phase.FAILED);
    }

    @Test
    void aSkippedTaskLeavesASuccessASuccess() throws LaunchFailure {
        answer("GET .*/dagRuns/[^/]+", 200, "{dag_run_id: k, state: success}");
        answer("GET .*/taskInstances", 200, "{task_instances: [{task_id: a, state: skipped}]}");

        RemoteRun run = launcher.find("k").orElseThrow();

        assertThat(run.phase()).isEqualTo(Phase.SUCCEEDED_WITH_SKIPS);
        assertThat(run.runState()).isEqualTo(RunState.SUCCEEDED);
    }

    @Test
    void aDatedSuccessDoesNotCountWhileItsTasksCannotBeRead() throws LaunchFailure {
        answer("GET .*/taskInstances", 403, "{}");
        answer(
                "GET .*/dagRuns/dated",
                200,
                "{dag_run_id: dated, state: success, logical_date: '2026-05-07T00:00:00Z'}");
        answer("GET .*/dagRuns/plain", 200, "{dag_run_id: plain, state: success, logical_date: null}");

        failure(NOT_STARTED, () -> launcher.follow(Set.of("dated"))).contains("read the DAG's task instances");
        assertThat(launcher.follow(Set.of("plain")))
                .extracting(RemoteRun::phase)
                .containsExactly(Phase.SUCCEEDED);
        assertThat(warnings(launcher)).singleElement().asString().contains("read the DAG's task instances");
    }

    @Test
    void doctorWarnsOfAnAirflowBeforeTwoEleven() throws LaunchFailure {
        answer("GET /api/v1/version", 200, "{version: 2.9.3}");

        assertThat(warnings(launcher)).singleElement().asString().contains("older than 2.11");
    }

    @Test
    void doctorNamesADagThatAirflowTwoNoLongerFinds() {
        answer("GET /api/v1/version", 200, "{version: 2.11.2}");
        answer("GET .*/dags/d", 200, "{dag_id: d, is_active: false}");

        failure(NOT_STARTED, () -> warnings(launcher)).contains("no longer finds DAG d");
    }

    @Test
    void doctorWarnsOfTheCutoffAsALogicalDate() throws LaunchFailure {
        try (Launcher dated = launcher("token: t, logical-date: '{{ cutoff }}'")) {
            assertThat(warnings(dated)).singleElement().asString().contains("ds is not the day");
        }
    }

    private static List<String> warnings(Launcher launcher) throws LaunchFailure {
        return launcher.check(Attempts.job("worker: {}"));
    }

    private void answer(String line, int status, String yaml) {
        answers.put(line, new Response(status, json(yaml)));
    }

    private List<JsonNode> starts() {
        return server.calls.stream()
                .filter(call -> call.line().matches(START))
                .map(call -> JsonApi.parse(call.body()))
                .toList();
    }

    private Launcher launcher(String keys) {
        return Attempts.launcher("airflow: {url: '%s', dag: d, %s}".formatted(server.url(), keys), clock);
    }
}
