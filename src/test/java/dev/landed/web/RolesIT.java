package dev.landed.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.properties.HasAnnotations;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.landed.config.HttpSettings.Role;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import jakarta.ws.rs.HttpMethod;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Every route against every role, in the packaged daemon. The teams are ml- and fin-, and bad- has a broken file. */
@ExtendWith(ShowDaemonOutput.class)
class RolesIT {
    /** The tokens, whose secrets end in their names. Those that end in -ml have the prefix ml-. */
    private static final List<String> CALLERS =
            List.of("", "viewer", "viewer-ml", "worker", "worker-ml", "operator", "operator-ml");

    /**
     * Who gets through, in the order of {@link #CALLERS}: {@code all}, {@code own} for only its team's names, or the
     * status of the refusal. TEAM stands for a prefix, and EVENT for the id of that team's event.
     */
    private static final String TABLE = """
            GET /q/health/live                  | all all all all all all all |
            GET /q/health/ready                 | all all all all all all all |
            GET /q/metrics                      | all all all all all all all |
            GET /q/openapi                      | 401 all all all all all all |
            GET /                               | 401 all all all all all all |
            GET /assets/{page.css}              | 401 all all all all all all |
            GET /why?name=TEAMt                 | 401 all all all all all all |
            GET /subscriber?name=TEAMs          | 401 all all all all all all |
            GET /api/v1/status                  | 401 all all all all all all |
            GET /api/v1/subjects?trigger=TEAMt  | 401 all all all all all all |
            GET /api/v1/why?name=TEAMt          | 401 all all all all all all |
            GET /api/v1/events?name=TEAMt       | 401 all all all all all all |
            GET /api/v1/events/{EVENT}          | 401 all all all all all all |
            GET /api/v1/runs?job=TEAMj          | 401 all all all all all all |
            GET /api/v1/intervals?name=TEAMt    | 401 all all all all all all |
            GET /api/v1/fire/{REQUEST}          | 401 all all all all all all |
            GET /api/v1/freshness?table=db.s.t&as_of=2026-05-07T10:00:00Z | 401 all all all all all all |
            POST /api/v1/runs/claim             | 401 403 403 all own all own | {"job": "TEAMj", "worker": "w"}
            POST /api/v1/runs/report            | 401 403 403 all own all own | {"job": "TEAMj", "event": "EVENT", "state": "failed", "key": "k"}
            POST /api/v1/runs/cancel            | 401 403 403 403 403 all own | {"job": "TEAMj", "event": "EVENT"}
            POST /api/v1/runs/retry             | 401 403 403 403 403 all own | {"job": "TEAMj", "event": "EVENT"}
            POST /api/v1/backfill               | 401 403 403 403 403 all own | {"subject": "TEAMt", "from": "2020-01-01", "through": "2020-01-01", "dry_run": true}
            POST /api/v1/backfill               | 401 403 403 403 403 all 403 | {"subject": "TEAMt", "from": "2020-01-01", "through": "2020-01-01", "dry_run": true, "to": "audit"}
            POST /api/v1/dismiss                | 401 403 403 403 403 all own | {"name": "TEAMt", "reason": "a test"}
            POST /api/v1/fire                   | 401 403 403 403 403 all own | {"subject": "TEAMt"}
            POST /api/v1/pause                  | 401 403 403 403 403 all own | {"kind": "trigger", "name": "TEAMt", "for": "1h"}
            POST /api/v1/pause                  | 401 403 403 403 403 all own | {"kind": "subscriber", "name": "TEAMs"}
            POST /api/v1/pause                  | 401 403 403 403 403 all own | {"kind": "job", "name": "TEAMj"}
            POST /api/v1/resume                 | 401 403 403 403 403 all own | {"kind": "trigger", "name": "TEAMt"}
            POST /api/v1/resume                 | 401 403 403 403 403 all own | {"kind": "subscriber", "name": "TEAMs"}
            POST /api/v1/resume                 | 401 403 403 403 403 all own | {"kind": "job", "name": "TEAMj"}
            POST /api/v1/redeliver              | 401 403 403 403 403 all own | {"to": "TEAMs", "latest": true}
            POST /api/v1/redeliver              | 401 403 403 403 403 all own | {"to": "ml-s", "id": "EVENT"}
            POST /api/v1/redeliver              | 401 403 403 403 403 all own | {"to": "ml-s", "parked": true, "trigger": "TEAMt"}
            POST /api/v1/rerun                  | 401 403 403 403 403 all own | {"id": "EVENT"}
            POST /api/v1/rerun                  | 401 403 403 403 403 all own | {"id": "EVENT", "to": "TEAMs"}
            POST /api/v1/rerun                  | 401 403 403 403 403 all 403 | {"id": "EVENT", "to": ["TEAMj", "audit"]}
            """;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Map<String, String> EVENTS = new HashMap<>();

    private static SimulatedAccount account;
    private static DaemonProcess daemon;
    private static String fireRequest;

    private record Row(String method, String path, String verdicts, String body) {
        static Row parse(String line) {
            String[] cells = line.split("\\|", -1);
            String[] request = cells[0].strip().split(" ", -1);
            return new Row(request[0], request[1], cells[1].strip(), cells[2].strip());
        }
    }

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        account = new SimulatedAccount();
        account.simulator().create("db.s.t").refresh();
        for (String team : List.of("ml", "fin", "bad")) {
            String text = """
                    triggers: {TEAMt: {tables: db.s.t, cutoff: '@yearly'}}
                    subscribers: {TEAMs: {stdout: {}}}
                    jobs: {TEAMj: {triggers: TEAMt, worker: {}}}
                    """.replace("TEAM", team + "-");
            Files.writeString(
                    Files.createDirectories(directory.resolve(team)).resolve("a.yaml"),
                    team.equals("bad") ? text.replace("tables", "tabels") : text);
        }
        String tokens = CALLERS.stream()
                .skip(1)
                .map(name -> "%1$s: {secret: the-secret-of-%1$s, role: %2$s}"
                        .formatted(name, name.replace("-ml", ", prefix: ml-")))
                .collect(joining(", "));
        daemon = new DaemonProcess(directory, account.yaml() + """
                include: [{path: ml/a.yaml, prefix: ml-}, {path: fin/a.yaml, prefix: fin-}, {path: bad/a.yaml, prefix: bad-}]
                subscribers: {audit: {stdout: {}}}
                http: {port: $PORT, tokens: {%s}}
                """.formatted(tokens)).start();
        daemon.await("both teams' events").until(() -> daemon.stdout().lines().count() == 4);
        for (String team : List.of("ml-", "fin-")) {
            EVENTS.put(
                    team,
                    json(send("viewer", "GET", "/api/v1/events?name=" + team + "t", ""))
                            .at("/events/0/id")
                            .asText());
        }
        fireRequest = json(send("operator", "POST", "/api/v1/fire", "{\"subject\": \"fin-t\"}"))
                .get("id")
                .asText();
    }

    @AfterAll
    static void stop() throws Exception {
        daemon.close();
        account.close();
    }

    @Test
    void everyRouteIsInTheTableAndAdmitsOnlyWhomItSays() {
        List<Row> rows = TABLE.lines().map(Row::parse).toList();

        assertThat(rows.stream()
                        .filter(row -> !row.path().startsWith("/q/"))
                        .map(row -> route(row.method(), row.path().replaceFirst("\\?.*", ""))))
                .as("A new route needs a row in TABLE")
                .hasSameElementsAs(declaredRoutes());
        assertThat(rows)
                .allSatisfy(row -> assertThat(CALLERS.stream()
                                .map(caller -> verdict(caller, row))
                                .collect(joining(" ")))
                        .as(row.toString())
                        .isEqualTo(row.verdicts()));
        assertThat(send("viewer", "GET", "/api/v1/why?name=fin-t", "").body())
                .contains("\"actor\":\"operator\"")
                .doesNotContain("operator-ml");
    }

    @Test
    void anActionThatNamesNoTargetIsClosedToAPrefix() {
        PrefixGuard.requireTargeted(new Caller("all", Role.OPERATOR, ""), String.class);

        assertThatThrownBy(() -> PrefixGuard.requireTargeted(new Caller("ml", Role.OPERATOR, "ml-"), String.class))
                .hasMessageContaining("acts only on names that begin with ml-");
    }

    @Test
    void thePageOffersATeamOnlyItsOwnButtons() {
        for (String page : List.of("/why?name=%st", "/why?name=%sj", "/subscriber?name=%ss")) {
            assertThat(send("operator-ml", "GET", page.formatted("ml-"), "").body())
                    .contains("data-post")
                    .doesNotContain("subscriber audit\"");
            assertThat(send("operator-ml", "GET", page.formatted("fin-"), "").body())
                    .doesNotContain("data-post");
            assertThat(send("operator", "GET", page.formatted("fin-"), "").body())
                    .contains("data-post");
        }
    }

    @Test
    void aTeamsCommandsKeepToItsNames() {
        daemon.env("LANDED_TOKEN", "the-secret-of-operator-ml");
        assertThat(daemon.run("pause", "job", "fin-j").stderr())
                .contains("acts only on names that begin with ml-, and fin-j does not");

        assertThat(daemon.run("pause", "job", "ml-j", "--reason", "<new> GPUs", "--for", "2h")
                        .orThrow()
                        .stdout())
                .contains("Paused job ml-j for 2h.");

        assertThat(daemon.run("status").stdout())
                .contains("(<new> GPUs; ends in ", "! The files of the team bad- are broken");
        assertThat(send("viewer", "GET", "/", "").body()).contains("(&lt;new&gt; GPUs; ends in ");
        assertThat(send("operator", "POST", "/api/v1/resume", "{\"kind\": \"job\", \"name\": \"ml-j\"}")
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void aBrokenTeamIsShownAndItsWorkersAreToldToWait() {
        assertThat(send("viewer", "GET", "/", "").body())
                .contains("The files of the team bad- are broken", "Did you mean tables?");
        assertThat(send("viewer", "GET", "/why?name=bad-t", "").body()).contains("bad-t is frozen");
        assertThat(send("worker", "POST", "/api/v1/runs/claim", "{\"job\": \"bad-j\", \"worker\": \"w\"}")
                        .statusCode())
                .isEqualTo(503);
        daemon.await("the metric")
                .until(() -> daemon.get("/q/metrics")
                        .body()
                        .replace(",}", "}")
                        .contains("landed_team_valid{prefix=\"bad-\"} 0"));
        assertThat(daemon.stderr()).contains("The files of the team bad- are broken");
    }

    private static String verdict(String caller, Row row) {
        String foreign = outcome(caller, row, "fin-");
        String own = outcome(caller, row, "ml-");
        if (own.equals(foreign)) {
            return own;
        }
        return own.equals("all") && foreign.equals("403") ? "own" : own + "/" + foreign;
    }

    /** A 409 has got through too: the run is in no state for that action. */
    private static String outcome(String caller, Row row, String team) {
        UnaryOperator<String> filled = text ->
                text.replace("TEAM", team).replace("EVENT", EVENTS.get(team)).replace("REQUEST", fireRequest);
        int status = send(
                        caller, row.method(), filled.apply(row.path()).replaceAll("[{}]", ""), filled.apply(row.body()))
                .statusCode();
        boolean nothingToDismiss = status == 404 && row.path().endsWith("/dismiss");
        return nothingToDismiss || Set.of(200, 204, 409).contains(status) ? "all" : Integer.toString(status);
    }

    private static List<String> declaredRoutes() {
        List<String> routes = new ArrayList<>();
        for (JavaClass owner : new ClassFileImporter().importPath("target/classes/dev/landed")) {
            for (JavaMethod method : owner.getMethods()) {
                method.getAnnotations().stream()
                        .map(JavaAnnotation::getRawType)
                        .filter(type -> type.isAnnotatedWith(HttpMethod.class))
                        .forEach(verb -> routes.add(route(verb.getSimpleName(), pathOf(owner) + "/" + pathOf(method))));
            }
        }
        return routes;
    }

    private static String pathOf(HasAnnotations<?> element) {
        return element.tryGetAnnotationOfType(jakarta.ws.rs.Path.class)
                .map(jakarta.ws.rs.Path::value)
                .orElse("");
    }

    private static String route(String method, String path) {
        return method + " "
                + path.replaceAll("\\{.*?}", "{}").replaceAll("/+", "/").replaceFirst("(?<=.)/$", "");
    }

    private static JsonNode json(HttpResponse<String> reply) throws IOException {
        return Json.MAPPER.readTree(reply.body());
    }

    private static HttpResponse<String> send(String token, String method, String path, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(daemon.url() + path))
                .timeout(Duration.ofMinutes(1))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer the-secret-of-" + token);
        }
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
