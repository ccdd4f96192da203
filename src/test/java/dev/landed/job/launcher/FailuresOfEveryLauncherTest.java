package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.NOT_STARTED;
import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;
import static dev.landed.job.launcher.Attempts.failure;
import static dev.landed.job.launcher.Attempts.json;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.launcher.JsonServer.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a proxy or a sick server can answer in any orchestrator's place. */
class FailuresOfEveryLauncherTest {
    private static final String START = "POST .*/(dagRuns|create_flow_run|run-now|jobs)";

    /** Passes for a deployment and for a CronJob. */
    private static final Response TARGET = new Response(200, json("{id: d, spec: {jobTemplate: {}}}"));

    @TempDir
    Path folder;

    @AutoClose
    private final JsonServer server = new JsonServer(call -> TARGET);

    private void forEachLauncher(org.assertj.core.api.ThrowingConsumer<Launcher> test) throws IOException {
        Path token = Files.writeString(folder.resolve("token"), "t0ken-t0ken");
        for (String keys : List.of(
                "airflow: {url: '%s', dag: d, token: t0ken-t0ken}",
                "prefect: {url: '%s', deployment: f/d, token: t0ken-t0ken}",
                "databricks: {url: '%s', job-id: 1, token: t0ken-t0ken}",
                "kubernetes: {url: '%s', namespace: n, cron-job: c, token-file: '" + token + "'}")) {
            try (Launcher launcher = Attempts.launcher(keys.formatted(server.url()), InstantSource.system())) {
                server.calls.clear();
                test.accept(launcher);
            }
        }
    }

    private void answerStartsWith(Response response) {
        server.answers = call -> call.line().matches(START) ? response : TARGET;
    }

    @ParameterizedTest
    @CsvSource({
        "0,UNCLEAR",
        "200,UNCLEAR",
        "408,UNCLEAR",
        "500,UNCLEAR",
        "503,UNCLEAR",
        "504,UNCLEAR",
        "302,NOT_STARTED",
        "400,NOT_STARTED",
        "401,NOT_STARTED",
        "403,NOT_STARTED",
        "404,NOT_STARTED",
        "429,NOT_STARTED"
    })
    void aStartIsSentOnceAndIsUnclearUnlessItWasRefused(int status, LaunchFailure.Kind kind) throws IOException {
        answerStartsWith(status == 0 ? JsonServer.HANG_UP : new Response(status, "<html>A proxy's page</html>"));

        forEachLauncher(launcher -> {
            failure(kind, () -> launcher.start(Attempts.attempt())).doesNotContain("html");
            assertThat(server.count(START)).isEqualTo(1);
            assertThat(server.calls)
                    .allMatch(call -> call.headers().getFirst("Authorization").equals("Bearer t0ken-t0ken"));
        });
    }

    @ParameterizedTest
    @CsvSource({"'\"text\",', 700000", "'{},', 200000"})
    void anAnswerWithTooManyBytesOrValuesIsAFailure(String item, int count) throws IOException {
        Response huge = new Response(200, "[" + item.repeat(count) + "0]");

        forEachLauncher(launcher -> {
            answerStartsWith(huge);
            failure(UNCLEAR, () -> launcher.start(Attempts.attempt())).contains("too long");
            server.answers = call -> huge;
            failure(NOT_STARTED, () -> launcher.follow(Set.of("1", "2"))).contains("too long");
        });
    }

    @Test
    void aServerThatIsDownHasStartedNothing() throws IOException {
        server.close();

        forEachLauncher(launcher ->
                failure(NOT_STARTED, () -> launcher.start(Attempts.attempt())).contains("cannot be reached"));
    }

    @Test
    void aLoginThatGetsNoAnswerHasStartedNothing() {
        server.answers = call -> JsonServer.HANG_UP;

        try (Launcher airflow = Attempts.launcher(
                "airflow: {url: '%s', dag: d, user: u, password: p}".formatted(server.url()), InstantSource.system())) {
            failure(NOT_STARTED, () -> airflow.start(Attempts.attempt()));
        }
    }

    @Test
    void aConflictThatCannotBeConfirmedIsUnclear() {
        server.answers = call -> call.line().endsWith("/version")
                ? TARGET
                : new Response(call.line().matches(START) ? 409 : 429, "{}");

        try (Launcher airflow = Attempts.launcher(
                "airflow: {url: '%s', dag: d, token: t}".formatted(server.url()), InstantSource.system())) {
            failure(UNCLEAR, () -> airflow.start(Attempts.attempt()));
        }
    }

    @Test
    void aRunThatCannotBeReadHidesNoOther() throws IOException {
        Response run = new Response(200, json("{dag_run_id: '2', id: '2', run_id: 2, metadata: {name: '2'}}"));
        server.answers = call -> call.url().toString().matches(".*[/=]2") ? run : new Response(400, "{}");

        forEachLauncher(launcher -> assertThat(launcher.follow(new TreeSet<>(Set.of("1", "2", "3"))))
                .extracting(found -> found.handle() + " " + found.phase())
                .containsExactlyInAnyOrder("1 UNREADABLE", "2 ACTIVE", "3 UNREADABLE"));
    }

    @Test
    void aSickServerIsNotAskedForEachOfManyRuns() throws IOException {
        server.answers = call -> new Response(400, "{}");
        Set<String> handles = IntStream.range(0, 40).mapToObj(Integer::toString).collect(toSet());

        forEachLauncher(launcher -> {
            failure(NOT_STARTED, () -> launcher.follow(handles));
            assertThat(server.calls).hasSizeLessThan(10);
        });
    }

    @Test
    void retryAfterIsPassedOn() throws IOException {
        server.answers = call -> new Response(429, "", Map.of("Retry-After", "17"));

        forEachLauncher(launcher -> assertThat(List.<ThrowingCallable>of(
                        () -> launcher.start(Attempts.attempt()),
                        () -> launcher.follow(Set.of("1", "2")),
                        () -> launcher.cancel("1")))
                .allSatisfy(call -> assertThat(
                                catchThrowableOfType(LaunchFailure.class, call).retryAfter())
                        .hasSeconds(17)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | <html>Run 1 was not found</html>
            404 | {"detail": "Not Found"}
            404 | {"kind": "Status", "reason": "NotFound", "details": {}}
            400 | {"message": "Workspace 1 does not exist"}
            200 | <html>Please log in</html>
            200 | {}
            200 | []
            """)
    void noRunIsGoneOnAnotherServersWord(int status, String body) throws IOException {
        server.answers = call -> new Response(status, body);

        forEachLauncher(launcher -> {
            failure(NOT_STARTED, () -> launcher.follow(Set.of("1")));
            failure(NOT_STARTED, () -> launcher.follow(Set.of("1", "2")));
        });
    }

    @Test
    void aRefusalIsQuotedOnOneShortLineWithoutSecrets() throws IOException {
        String words =
                "Denied\n\u001b[2J t0ken-t0ken for 'pa\\\\ss\\'\"word' and abcdefgh " + "and so on ".repeat(1_000);
        answerStartsWith(new Response(403, JsonApi.object().put("message", words)));
        NewAttempt attempt = Attempts.attempt("{a: [{b: \"pa\\\\ss'\\\"word\"}], c: abcdef, d: cdefgh}");

        forEachLauncher(launcher -> failure(NOT_STARTED, () -> launcher.start(attempt))
                .contains("HTTP 403: Denied \\u001b[2J **** for '****' and **** and so on")
                .hasSizeLessThan(500));
    }
}
