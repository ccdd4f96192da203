package dev.landed.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs as workers and operators meet them: the routes, the commands and the page of one packaged daemon. */
@ExtendWith(ShowDaemonOutput.class)
class RunsIT {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static SimulatedAccount account;
    private static DaemonProcess daemon;

    @BeforeAll
    static void start(@TempDir Path directory) {
        account = new SimulatedAccount();
        account.refresh(List.of(account.simulator().create("db.s.ready")));
        account.simulator().create("db.s.later");
        daemon = new DaemonProcess(directory, account.yaml() + """
                        triggers:
                          ready: {tables: [db.s.ready]}
                          later: {tables: [db.s.later]}
                        jobs:
                          train: {triggers: [ready], worker: {}}
                          score: {triggers: [ready], after: [train], worker: {}}
                          idle: {triggers: [ready], worker: {}}
                          woken: {triggers: [later], worker: {}}
                        http:
                          port: $PORT
                          tokens:
                            oncall: {secret: operator-token-0123456789, role: operator}
                            gpu: {secret: worker-token-0123456789, role: worker}
                            wall: {secret: viewer-token-0123456789, role: viewer}
                        """)
                .env("LANDED_TOKEN", "operator-token-0123456789")
                .start();
        daemon.awaitLog(" fired ");
    }

    @AfterAll
    static void stop() {
        daemon.close();
        account.close();
    }

    @Test
    void anEventWakesTheClaimThatWaitsAndNotOneWhoseClientHasLeft() throws IOException {
        String body = "{\"job\": \"woken\", \"worker\": \"gone\", \"wait\": 30}";
        try (Socket leaver = new Socket(InetAddress.getLoopbackAddress(), daemon.port())) {
            leaver.getOutputStream()
                    .write(
                            ("POST /api/v1/runs/claim HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer worker-token\r\n"
                                            + "Content-Type: application/json\r\nContent-Length: " + body.length()
                                            + "\r\n\r\n"
                                            + body)
                                    .getBytes(UTF_8));
            // By the time that a later wait has run out, the leaver's is in line.
            assertThat(post("worker", "claim", "{'job': 'woken', 'worker': 'brief', 'wait': 0.5}")
                            .join()
                            .statusCode())
                    .isEqualTo(204);
        }
        CompletableFuture<HttpResponse<String>> stayer =
                post("worker", "claim", "{'job': 'woken', 'worker': 'here', 'wait': 30}");
        account.awaitReadBy(daemon);
        assertThat(stayer).isNotDone();

        account.simulator().table("db.s.later").refresh();

        assertThat(json(stayer).at("/cloud_event/subject").asText()).isEqualTo("later");
        assertThat(landed("runs", "--job", "woken", "--json")).contains("\"worker\" : \"here\"");
    }

    @Test
    void aFailureIsExplainedThenRetriedCancelledAndPaused() {
        JsonNode claim = json(post("worker", "claim", "{'job': 'train', 'worker': 'gpu-1'}"));
        String event = claim.get("event").asText();
        json(report(claim, "'state': 'failed', 'message': '<b>no</b> memory', 'url': 'https://ci.example/7'"));

        assertThat(landed("why", "ready"))
                .contains("<b>no</b> memory", "https://ci.example/7", "It waits for train to succeed.")
                .contains("Next: Fix the cause, then: landed retry train --event " + event);
        assertThat(landed("runs", "ready", "--state", "failed"))
                .contains("! train", event)
                .doesNotContain("idle");
        assertThat(landed("events", "ready")).contains("! job train failed");
        daemon.await("status")
                .untilAsserted(() -> assertThat(landed("status")).containsPattern("! train +worker .* failed"));
        for (String path : List.of("/why?name=ready", "/why?name=job:train")) {
            assertThat(page("operator", path))
                    .contains("&lt;b&gt;no&lt;/b&gt; memory", "href=\"https://ci.example/7\"", ">Retry<", ">Pause job<")
                    .doesNotContain("<b>no</b>");
            assertThat(page("viewer", path)).doesNotContain("data-post");
        }
        assertThat(page("viewer", "/")).contains("why?name=job%3Atrain");
        daemon.await("the gauges")
                .untilAsserted(() -> assertThat(daemon.get("/q/metrics").body().replace(",}", "}"))
                        .contains(
                                "landed_job_failed_subjects{job_name=\"train\"} 1.0",
                                "landed_runs{job_name=\"idle\",state=\"waiting\"} 1.0",
                                "landed_runs_ended_total{job_name=\"train\",state=\"failed\"} 1.0"));

        assertThat(landed("pause", "job", "train")).startsWith("Paused job train");
        assertThat(landed("retry", "train")).contains("Queued attempt 2", "paused by oncall");
        assertThat(landed("resume", "job", "train")).startsWith("Resumed");
        JsonNode second = json(post("worker", "claim", "{'job': 'train', 'worker': 'gpu-1'}"));
        json(report(second, "'state': 'running'"));
        assertThat(landed("cancel", "train")).startsWith("Asked to stop");
        assertThat(report(second, "'state': 'running'").join().statusCode()).isEqualTo(409);
        json(report(second, "'state': 'failed'"));
        assertThat(landed("runs", "--event", event)).contains("train for ready: cancelled", "Attempt 1: failed.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            viewer   | claim  | {'job': 'idle', 'worker': 'w'}                        | 403 | Use a worker's token
            worker   | cancel | {'job': 'idle'}                                       | 403 | only read, claim and report
            worker   | claim  | {'job': 'idel', 'worker': 'w'}                        | 404 | Did you mean idle?
            worker   | claim  | {'job': 'idle'}                                       | 400 | worker is required
            worker   | claim  | {'job': 'idle', 'worker': 'w', 'wait': 31}            | 400 | from 0 to 30
            worker   | claim  | {'job': 'idle', 'worker': 'w', 'wait': 'soon'}        | 400 | wait
            worker   | claim  | {'job': 'idle',                                       | 400 | JSON
            worker   | report | {'job': 'idle', 'event': 'r-00', 'state': 'running'}  | 404 | has no run for event
            worker   | report | {'job': 'idle', 'event': 'r-00', 'state': 'lost'}     | 400 | running, succeeded, failed
            worker   | report | {'job': 'idle', 'state': 'running'}                   | 400 | event is required
            operator | retry  | {'job': 'idle'}                                       | 404 | no run that failed
            """)
    void aRequestThatCannotBeMetIsToldWhy(String role, String route, String body, int status, String words) {
        HttpResponse<String> answer = post(role, route, body).join();

        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
        assertThat(answer.body()).contains(words);
    }

    private static CompletableFuture<HttpResponse<String>> report(JsonNode claim, String fields) {
        return post(
                "worker",
                "report",
                "{'job': %s, 'event': %s, 'key': %s, %s}"
                        .formatted(claim.get("job"), claim.get("event"), claim.get("key"), fields));
    }

    /** The body has single quotes for double ones. */
    private static CompletableFuture<HttpResponse<String>> post(String role, String route, String body) {
        return send(
                role,
                HttpRequest.newBuilder(URI.create(daemon.url() + "/api/v1/runs/" + route))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"'))));
    }

    private static String page(String role, String path) {
        return send(role, HttpRequest.newBuilder(URI.create(daemon.url() + path)))
                .join()
                .body();
    }

    private static CompletableFuture<HttpResponse<String>> send(String role, HttpRequest.Builder request) {
        return HTTP.sendAsync(
                request.header("Authorization", "Bearer " + role + "-token-0123456789")
                        .timeout(Duration.ofSeconds(60))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static JsonNode json(CompletableFuture<HttpResponse<String>> request) {
        HttpResponse<String> answer = request.join();
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        try {
            return Json.MAPPER.readTree(answer.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String landed(String... arguments) {
        return daemon.run(arguments).orThrow().stdout();
    }
}
