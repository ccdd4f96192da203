package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.REJECTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;
import static dev.landed.job.launcher.Attempts.failure;
import static dev.landed.job.launcher.Attempts.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.job.Job;
import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import dev.landed.job.RemoteRun.Phase;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.job.launcher.JsonServer.Response;
import dev.landed.testing.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a fake, since Databricks has no server that can run here. */
class DatabricksTest {
    private static final String OAUTH = "client-id: landed, client-secret: " + FakeDatabricks.CLIENT_SECRET;

    private final ManualClock clock = new ManualClock(Instant.parse("2026-05-07T10:00:00Z"));
    private final FakeDatabricks workspace = new FakeDatabricks(clock);

    @AutoClose
    private final JsonServer server = new JsonServer(workspace);

    @AutoClose
    private final Launcher launcher = launcher(FakeDatabricks.JOB, OAUTH);

    private Launcher launcher(long job, String login) {
        return Attempts.launcher("databricks: {url: '%s', job-id: %d, %s}".formatted(server.url(), job, login), clock);
    }

    @Test
    void aKeyStartsOneRunWithItsParametersAsTextAndAnotherIsQueued() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt("{table: DB.S.T, layers: [1, 2]}");

        RemoteRun run = launcher.start(attempt);

        assertThat(launcher.start(attempt)).isEqualTo(run);
        assertThat(run.url()).endsWith("/runs/" + run.handle());
        assertThat(workspace.runs.get(run.handle()).findValuesAsText("value")).containsExactly("DB.S.T", "[1,2]");
        assertThat(launcher.start(Attempts.attempt()).state()).isEqualTo("QUEUED");
    }

    @Test
    void aLostAnswerIsUnclearAndTheRepeatGivesTheSameRun() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt();
        server.answers = call -> {
            Response response = workspace.apply(call);
            return call.line().endsWith("run-now") ? JsonServer.HANG_UP : response;
        };
        failure(UNCLEAR, () -> launcher.start(attempt));
        server.answers = workspace;

        assertThat(workspace.runs).containsOnlyKeys(launcher.start(attempt).handle());
    }

    @Test
    void aRunHasStartedThoughItCannotBeReadAtOnce() throws LaunchFailure {
        server.answers = call -> call.method().equals("GET") ? new Response(429, "") : workspace.apply(call);

        assertThat(workspace.runs)
                .containsOnlyKeys(launcher.start(Attempts.attempt()).handle());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            state: {life_cycle_state: WAITING_FOR_RETRY, result_state: FAILED}                | ACTIVE    | WAITING_FOR_RETRY
            state: {life_cycle_state: NEVER_HEARD_OF}                                         | ACTIVE    | NEVER_HEARD_OF
            state: {life_cycle_state: TERMINATING, result_state: SUCCESS}                     | ACTIVE    | TERMINATING
            state: {life_cycle_state: TERMINATED, result_state: SUCCESS}                      | SUCCEEDED | SUCCESS
            state: {life_cycle_state: TERMINATED, result_state: SUCCESS_WITH_FAILURES}        | FAILED    | SUCCESS_WITH_FAILURES
            state: {life_cycle_state: TERMINATED, result_state: TIMEDOUT}                     | FAILED    | TIMEDOUT
            state: {life_cycle_state: TERMINATED, result_state: CANCELED}                     | CANCELLED | CANCELED
            state: {life_cycle_state: SKIPPED}                                                | FAILED    | SKIPPED
            state: {life_cycle_state: INTERNAL_ERROR, result_state: FAILED}                   | FAILED    | FAILED
            state: {}, status: {state: WAITING}                                               | ACTIVE    | WAITING
            state: {}, status: {state: TERMINATED, termination_details: {code: SUCCESS}}       | SUCCEEDED | SUCCESS
            state: {}, status: {state: TERMINATED, termination_details: {code: USER_CANCELED}} | CANCELLED | USER_CANCELED
            state: {}, status: {state: TERMINATED, termination_details: {code: CANCELED}}      | FAILED    | CANCELED
            state: {}, status: {state: TERMINATED, termination_details: {code: SUCCESS_WITH_FAILURES}} | FAILED | SUCCESS_WITH_FAILURES
            state: {life_cycle_state: TERMINATED, result_state: CANCELED}, status: {termination_details: {code: CANCELED}}      | FAILED    | CANCELED
            state: {life_cycle_state: TERMINATED, result_state: CANCELED}, status: {termination_details: {code: USER_CANCELED}} | CANCELLED | CANCELED
            state: {life_cycle_state: TERMINATED, result_state: SUCCESS}, status: {termination_details: {code: SUCCESS}}        | SUCCEEDED | SUCCESS
            state: {life_cycle_state: TERMINATED, result_state: SUCCESS}, status: {termination_details: {code: SKIPPED}}        | FAILED    | SKIPPED
            """)
    void eachStateHasItsPhase(String fields, Phase phase, String word) throws LaunchFailure {
        String handle = launcher.start(Attempts.attempt()).handle();
        workspace.runs.get(handle).setAll((ObjectNode) json("{" + fields + "}"));

        assertThat(launcher.follow(Set.of(handle)))
                .extracting(RemoteRun::phase, RemoteRun::state)
                .containsExactly(tuple(phase, word));
    }

    @Test
    void manyRunsAreListedAndThoseThatEndedOrVanishedAreAskedFor() throws LaunchFailure {
        List<String> handles = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            handles.add(launcher.start(Attempts.attempt("{table: s3cr3t}")).handle());
        }
        workspace.runs.remove(handles.get(0));
        workspace
                .runs
                .get(handles.get(1))
                .set("state", json("{life_cycle_state: TERMINATED, result_state: FAILED, state_message: No s3cr3t}"));
        server.calls.clear();

        List<RemoteRun> runs = launcher.follow(Set.copyOf(handles));

        assertThat(runs).extracting(RemoteRun::handle).containsExactlyInAnyOrderElementsOf(handles.subList(1, 40));
        assertThat(runs)
                .filteredOn(run -> run.phase() == Phase.FAILED)
                .extracting(RemoteRun::message)
                .containsExactly("No ****");
        assertThat(server.calls).hasSize(4);
    }

    @Test
    void aMissingRunIsGoneInEitherWording() throws LaunchFailure {
        String gone = launcher.start(Attempts.attempt()).handle();
        String other = launcher.start(Attempts.attempt()).handle();
        workspace.runs.remove(gone);
        workspace.namesTheJobOfAMissingRun = true;

        assertThat(launcher.follow(Set.of(gone, other)))
                .extracting(RemoteRun::handle)
                .containsExactly(other);
        launcher.cancel(gone);
    }

    @Test
    void aQueuedRunSaysWhyItWaits() throws LaunchFailure {
        launcher.start(Attempts.attempt());
        RemoteRun queued = launcher.start(Attempts.attempt());
        assertThat(queued.message()).contains("limit of 1 active run");

        workspace.runs.get(queued.handle()).setAll((ObjectNode)
                json("{state: {}, status: {state: QUEUED, queue_details: {message: The workspace is full.}}}"));

        assertThat(launcher.follow(Set.of(queued.handle())))
                .extracting(RemoteRun::message)
                .containsExactly("The workspace is full.");
    }

    @Test
    void aSecretThatIsLimitedToJobsLogsIn() throws LaunchFailure {
        workspace.scope = "jobs";

        assertThat(launcher.start(Attempts.attempt()).phase()).isEqualTo(Phase.ACTIVE);
    }

    @Test
    void aSecretThatLacksTheScopeOfJobsIsToldSo() {
        workspace.scope = "sql";

        failure(NOT_STARTED, () -> launcher.start(Attempts.attempt())).contains("Scopes 'jobs' are not assigned");
    }

    @Test
    void doctorWarnsOfAContinuousJobUnlessItIsPaused() throws LaunchFailure {
        workspace.settings.putObject("continuous").put("pause_status", "UNPAUSED");
        assertThat(launcher.check(Attempts.job("worker: {}")))
                .singleElement()
                .asString()
                .contains("cancels its active run");

        workspace.settings.putObject("continuous").put("pause_status", "PAUSED");
        assertThat(launcher.check(Attempts.job("worker: {}"))).isEmpty();
    }

    @Test
    void doctorWarnsOfTasksThatGetNoJobParameters() throws LaunchFailure {
        workspace.settings.set("tasks", json("""
                - {task_key: notebook, notebook_task: {}}
                - {task_key: named, spark_python_task: {parameters: ['{{job.parameters.table}}']}}
                - {task_key: script, spark_python_task: {}}
                - {task_key: jars, for_each_task: {task: {spark_jar_task: {parameters: [fixed]}}}}
                """));

        assertThat(launcher.check(Attempts.job("worker: {}"))).isEmpty();
        assertThat(launcher.check(Attempts.job("worker: {}, parameters: {table: t}")))
                .extracting(warning -> warning.split(" ", 3)[1])
                .containsExactly("script", "jars");
    }

    @Test
    void runsAreFollowedOneByOneIfTheyCannotBeListed() throws LaunchFailure {
        launcher.start(Attempts.attempt());
        launcher.start(Attempts.attempt());
        server.answers = call -> call.line().endsWith("/list") ? new Response(500, "") : workspace.apply(call);

        assertThat(launcher.follow(workspace.runs.keySet())).hasSize(2);
    }

    @Test
    void cancellingTakesEffectLaterAndPassesOverARunThatIsGone() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt();
        String handle = launcher.start(attempt).handle();

        launcher.cancel(handle);
        assertThat(launcher.follow(Set.of(handle))).extracting(RemoteRun::state).containsExactly("TERMINATING");

        workspace.runs.clear();
        launcher.cancel(handle);
        failure(REJECTED, () -> launcher.start(attempt)).contains("was deleted");
    }

    @Test
    void theRunOfAnotherJobWithTheSameKeyIsNotTakenForOurs() throws LaunchFailure {
        NewAttempt attempt = Attempts.attempt();
        workspace.runs.get(launcher.start(attempt).handle()).put("job_id", 7);

        failure(NOT_STARTED, () -> launcher.start(attempt)).contains("job 7 has used the key");
    }

    @Test
    void theTokenIsRenewedBeforeItExpiresAndAfterItIsRevoked() throws LaunchFailure {
        Set<String> handles = Set.of(launcher.start(Attempts.attempt()).handle());
        clock.advance(Duration.ofMinutes(58));
        launcher.follow(handles);
        assertThat(server.count("POST /oidc/v1/token")).isEqualTo(1);

        clock.advance(Duration.ofSeconds(100));
        server.calls.clear();
        launcher.follow(handles);
        assertThat(server.calls).extracting(Call::method).containsExactly("POST", "GET");

        workspace.revokeTokens();
        assertThat(launcher.follow(handles)).hasSize(1);
    }

    @Test
    void aMissingJobAndAWrongLoginAreNamedWithoutTheSecret() {
        Job job = Attempts.job("worker: {}");
        try (Launcher missing = launcher(7, "token: " + FakeDatabricks.PERSONAL_TOKEN);
                Launcher wrongSecret = launcher(FakeDatabricks.JOB, "client-id: landed, client-secret: wrong");
                Launcher wrongToken = launcher(FakeDatabricks.JOB, "token: dapi-wrong")) {
            failure(NOT_STARTED, () -> missing.start(Attempts.attempt())).contains("has no job 7");
            failure(NOT_STARTED, () -> missing.check(job)).contains("has no job 7");
            failure(NOT_STARTED, () -> wrongSecret.start(Attempts.attempt()))
                    .isEqualTo(
                            "Databricks refused the login. Check client-id and client-secret (HTTP 401: Client authentication failed).");
            failure(NOT_STARTED, () -> wrongToken.check(job)).contains("Invalid access token ****");
        }
    }

    @Test
    void aRefusedParameterRejectsTheRunWithoutItsValue() {
        failure(REJECTED, () -> launcher.start(Attempts.attempt("{'a b': s3cr3t}")))
                .contains("a b=\"****\"");
    }

    @Test
    void aRefusedRepeatDoesNotProveThatNothingStarted() {
        failure(UNCLEAR, () -> launcher.start(Attempts.withParameters(Attempts.attempt("{}"), "{'a b': c}")))
                .contains("refused this run's parameters");
    }

    @Test
    void doctorWarnsOfQueueingAndUndeclaredParametersAndStartsNothing() throws LaunchFailure {
        assertThat(launcher.check(Attempts.job("worker: {}, parameters: {table: t}")))
                .isEmpty();
        assertThat(launcher.check(Attempts.job("worker: {}, concurrency: 2, parameters: {tabel: t}")))
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("max_concurrent_runs is 1"),
                        warning -> assertThat(warning).contains("no parameter tabel"));
        assertThat(workspace.runs).isEmpty();
    }
}
