package dev.landed.job.launcher;

import static dev.landed.job.launcher.Attempts.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.job.launcher.JsonServer.Response;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.CommandResult;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What the packaged daemon must do with every real server. One daemon serves all the tests, and each has a job of its own. */
@ExtendWith(ShowDaemonOutput.class)
abstract class DaemonContract<S extends RealServer> extends LauncherContract<S> {
    private final SimulatedAccount account = new SimulatedAccount();
    private final Map<String, String> jobs = new TreeMap<>();
    private final Map<String, SimulatedTable> tables = new HashMap<>();
    private DaemonProcess daemon;

    @BeforeAll
    void configureDaemon(@TempDir Path directory) {
        Stream.of("once", "retried", "cancelled").forEach(job -> jobs.put(job, direct("work")));
        jobs.put("deleted", direct("parked"));
        jobs.put("killed", server.yaml(proxy.url(), "work", RealServer.PASSWORD));
        jobs.put("missing", direct("absent"));
        jobs.put("locked", server.yaml(server.url(), "work", "wrong-password"));
        jobs.keySet().forEach(job -> tables.put(job, account.simulator().create("ml.features." + job)));
        daemon = new DaemonProcess(directory, yaml());
    }

    @AfterAll
    void stopDaemon() {
        daemon.close();
        account.close();
    }

    @Test
    void aRefreshStartsOneRunWhoseOutcomeShowsInWhy() {
        JsonNode run = refreshUntilRunning("once");
        assertThat(server.modelOf(key(run)))
                .isEqualTo("once/" + run.path("event").asText());

        server.finish(key(run), true);

        awaitRun("once", "succeeded");
        assertThat(why("once").at("/jobs/0/run/state").asText()).isEqualTo("succeeded");
        assertThat(keysInServer(run)).containsExactly(key(run));
    }

    @Test
    void aKillBetweenTheRequestAndItsAnswerStartsNoSecondRun() {
        CompletableFuture<Void> accepted = new CompletableFuture<>();
        CompletableFuture<Response> held = new CompletableFuture<>();
        proxy.answers = call -> {
            Response response = server.forward(call);
            return server.starts(call) && response.status() < 300 && accepted.complete(null) ? held.join() : response;
        };
        refresh("killed");
        daemon.await("the server to accept the start").until(accepted::isDone);
        JsonNode starting = awaitRun("killed", "starting");

        daemon.kill();
        held.complete(JsonServer.HANG_UP);
        daemon.start();

        assertThat(key(awaitRun("killed", "running"))).isEqualTo(key(starting));
        server.finish(key(starting), true);
        awaitRun("killed", "succeeded");
        assertThat(keysInServer(starting)).containsExactly(key(starting));
    }

    @Test
    void aFailureIsRetriedUnderANewKey() {
        JsonNode first = refreshUntilRunning("retried");
        String secondKey = key(first).replaceFirst("-1$", "-2");

        server.finish(key(first), false);
        daemon.await("a second attempt").until(() -> keysInServer(first).contains(secondKey));
        server.finish(secondKey, true);

        assertThat(key(awaitRun("retried", "succeeded"))).isEqualTo(secondKey);
        assertThat(keysInServer(first)).containsExactlyInAnyOrder(key(first), secondKey);
    }

    @Test
    void aDeletedRunIsLostAndNotStartedAgain() {
        JsonNode run = refreshUntilRunning("deleted");

        server.delete(key(run));

        assertThat(key(awaitRun("deleted", "lost"))).isEqualTo(key(run));
        assertThat(keysInServer(run)).isEmpty();
        assertThat(why("deleted").toString()).contains("Job deleted was lost", "vanished");
    }

    @Test
    void cancellingStopsTheRunAndRetriesNothing() throws Exception {
        JsonNode run = refreshUntilRunning("cancelled");

        HttpRequest cancel = HttpRequest.newBuilder(URI.create(daemon.url() + "/api/v1/runs/cancel"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        json("{job: cancelled}").toString()))
                .build();
        assertThat(HttpClient.newHttpClient()
                        .send(cancel, HttpResponse.BodyHandlers.ofString())
                        .statusCode())
                .isEqualTo(200);
        server.awaitStop(key(run));

        awaitRun("cancelled", "cancelled");
        assertThat(keysInServer(run)).containsExactly(key(run));
    }

    @Test
    void doctorNamesAMissingTargetAndAWrongPasswordAndNeitherLosesItsRun() {
        Map<String, String> causes = Map.of("missing", "has no ", "locked", "refused the login");
        causes.keySet().forEach(this::refresh);

        CommandResult doctor = daemon.run("doctor", "--json");

        assertThat(doctor.exitCode()).isEqualTo(1);
        assertThat(JsonApi.parse(doctor.stdout())
                        .path("checks")
                        .valueStream()
                        .filter(check -> check.path("name").asText().equals("job")
                                && check.path("status").asText().equals("failed"))
                        .map(check -> check.path("message").asText()))
                .satisfiesExactlyInAnyOrder(
                        message -> assertThat(message).startsWith("missing (").contains(causes.get("missing")),
                        message -> assertThat(message).startsWith("locked (").contains(causes.get("locked")));
        causes.forEach((job, cause) -> daemon.await("why to say what holds up " + job)
                .until(() -> why(job).toString().contains(cause)));

        causes.keySet().forEach(job -> jobs.put(job, direct("parked")));
        daemon.configure(yaml());

        causes.keySet().forEach(job -> assertThat(key(awaitRun(job, "running"))).endsWith("-1"));
        assertThat(doctor.output() + daemon.stderr()).doesNotContain(RealServer.PASSWORD, "wrong-password");
    }

    private String direct(String target) {
        return server.yaml(server.url(), target, RealServer.PASSWORD);
    }

    private String yaml() {
        StringBuilder triggers = new StringBuilder("triggers:\n");
        StringBuilder section = new StringBuilder("jobs:\n");
        jobs.forEach((job, kind) -> {
            triggers.append("  on-%1$s: {tables: [ml.features.%1$s]}\n".formatted(job));
            section.append(
                    "  %1$s: {triggers: [on-%1$s], attempts: 2, retry-delay: 1s, parameters: {model: '%1$s/{{ id }}'}, %2$s}\n"
                            .formatted(job, kind));
        });
        return account.yaml() + triggers + section;
    }

    private void refresh(String job) {
        if (!daemon.isAlive()) {
            daemon.start();
        }
        tables.get(job).refresh();
    }

    private JsonNode refreshUntilRunning(String job) {
        refresh(job);
        return awaitRun(job, "running");
    }

    /** The job's only run, once it is in this state. */
    private JsonNode awaitRun(String job, String state) {
        return daemon.await("the run of " + job + " to be " + state)
                .pollInterval(Duration.ofMillis(250))
                .until(
                        () -> JsonApi.parse(
                                        daemon.get("/api/v1/runs?job=" + job).body())
                                .path("runs"),
                        runs -> runs.size() == 1 && runs.at("/0/state").asText().equals(state))
                .get(0);
    }

    private JsonNode why(String job) {
        return JsonApi.parse(daemon.get("/api/v1/why?name=on-" + job).body());
    }

    private List<String> keysInServer(JsonNode run) {
        return server.keysOf(run.path("event").asText());
    }

    private static String key(JsonNode run) {
        return run.path("key").asText();
    }
}
