package dev.landed.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.landed.simulator.Fault;
import dev.landed.testing.CommandResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands and the API, against the packaged daemon. */
class OperatingIT extends AtADaemon {
    @Test
    void statusAndWhyFindTheDaemonByItsConfigurationAndPutTheProblemFirst() {
        daemon.await("the status to settle")
                .untilAsserted(() -> assertThat(landed("status").stdout())
                        .containsSubsequence("needs attention", "! typo", "not-visible", "steady", "console", "DB.S"));

        CommandResult why = daemon.run("why", "typo").orThrow();

        assertThat(why.stdout())
                .contains("typo: not-visible since", "Did you mean DB.S.ORDERS?", "Next: ", "Snowflake was last read");
        JsonNode status = json(landed("status", "--json", "--state", "not-visible"));
        assertThat(status.at("/states/not-visible").asInt()).isEqualTo(1);
        assertThat(status.at("/subjects/0/name").asText()).isEqualTo("typo");
        assertThat(landed("why", "tyop"))
                .isEqualTo(new CommandResult(1, "", "There is no trigger named tyop. Did you mean typo?\n"));
        assertThat(landed("status", "--state", "stuck").exitCode()).isEqualTo(2);
        assertThat(landed("status", "--condition", "problem").stdout())
                .contains("! typo")
                .doesNotContain("steady");
        assertThat(landed("events", "--missed-by", "consol").output()).contains("Did you mean console?");
    }

    @Test
    void anyTableNameSurvivesTheTripAndNoneWritesToTheTerminal() {
        for (String table : List.of(ODD, LONG)) {
            JsonNode why = json(landed("why", "odd/" + table, "--json"));
            assertThat(why.get("state").asText()).isEqualTo("waiting");
            assertThat(why.at("/tables/0/name").asText()).isEqualTo(table);
        }
        assertThat(List.of(
                        landed("status"),
                        landed("events", "odd"),
                        landed("why", ODD),
                        landed("why", ODD.replace("ODD", "ODE"))))
                .allSatisfy(outcome ->
                        assertThat(outcome.output()).contains("\\u001b[2J").doesNotContain("\u001b"));
    }

    @Test
    void aLimitLargerThanAPageGetsEveryRowOnce() {
        JsonNode status = json(landed("status", "--trigger", "wide", "--limit", "9999", "--json"));
        JsonNode events = json(landed("events", "wide", "--limit", "9999", "--json"));

        assertThat(status.get("subjects"))
                .extracting(row -> row.get("name").asText())
                .hasSize(WIDE)
                .doesNotHaveDuplicates();
        assertThat(events.get("events"))
                .extracting(row -> row.get("id").asText())
                .hasSize(WIDE)
                .doesNotHaveDuplicates();
    }

    @Test
    void redeliverKeepsTheIdAndRerunMakesANewOne() {
        String id =
                json(landed("events", "steady", "--json")).at("/events/0/id").asText();

        assertThat(landed("redeliver", id, "--to", "console").stdout()).contains("Queued 1 event for console.");
        JsonNode rerun = json(landed("rerun", id, "--json"));

        assertThat(rerun.at("/cloud_event/data/rerun_of").asText()).isEqualTo(id);
        daemon.await("both")
                .untilAsserted(() -> assertThat(printed("steady"))
                        .containsExactly(id, id, rerun.get("id").asText()));
        assertThat(landed("events", "--id", id).stdout()).contains("\"specversion\"", "console (by hand)");
        assertThat(json(landed("redeliver", "--parked", "--to", "console", "--json"))
                        .get("queued")
                        .asInt())
                .isZero();
        assertThat(landed("why", "steady").stdout()).containsPattern("rerun +local");
    }

    @Test
    void waitEndsWhenTheRefreshLandsEvenOnAPausedTrigger() {
        assertThat(landed("pause", "trigger", "orders").stdout()).startsWith("Paused trigger orders.");
        int before = printed("orders").size();
        String asOf = Instant.now().toString();
        CommandResult early = landed("wait", "db.s.orders", "--as-of", asOf, "--timeout", "100ms");
        assertThat(early.exitCode()).isEqualTo(1);
        assertThat(early.stderr()).contains("Gave up after 100ms");

        CompletableFuture<CommandResult> waiting =
                CompletableFuture.supplyAsync(() -> landed("wait", "db.s.orders", "--as-of", asOf, "--timeout", "1m"));
        orders.refresh();

        assertThat(waiting.join().orThrow().stdout()).startsWith("DB.S.ORDERS has data as of");
        assertThat(printed("orders")).hasSize(before);
        assertThat(landed("resume", "trigger", "orders").stdout()).startsWith("Resumed");
        daemon.await("the held event").until(() -> printed("orders").size() == before + 1);
    }

    @Test
    void whyAnswersWhileSnowflakeIsDown() {
        account.simulator().inject(Fault.error(630));
        try {
            daemon.await("the outage")
                    .untilAsserted(() -> assertThat(landed("why", "steady").stdout())
                            .startsWith("!! OUT OF DATE: Reads of DB.S are failing")
                            .contains("steady: unreachable", "Last event: r-"));
        } finally {
            account.simulator().heal();
        }
        daemon.await("the recovery").until(() -> {
            JsonNode status = json(landed("status", "--json"));
            return status.get("faults").isEmpty() && !status.get("states").has("unreachable");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /api/v1/status              | Host: rebound.example        |                                   | 403 | only to localhost
            GET /q/openapi                  | Host: rebound.example        |                                   | 403 | only to localhost
            POST /api/v1/pause              | Origin: http://other.example | {"kind":"trigger","name":"typo"}  | 403 | another site
            POST /api/v1/pause              | Content-Type: text/plain     | {"kind":"trigger","name":"typo"}  | 415 | application/json
            POST /api/v1/pause              | Content-Length: 20000        |                                   | 413 | 16384 bytes
            POST /api/v1/pause              |                              |                                   | 400 | body
            POST /api/v1/pause              |                              | {"kind":                          | 400 | body
            POST /api/v1/pause              |                              | []                                | 400 | one JSON object
            POST /api/v1/pause              |                              | {"kind":"table","name":"typo"}    | 400 | kind
            POST /api/v1/pause              |                              | {"kind":"trigger"}                | 400 | name is required
            POST /api/v1/redeliver          |                              | {"to":"console","park":true}      | 400 | park
            POST /api/v1/redeliver          |                              | {"to":"console"}                  | 400 | exactly one
            POST /api/v1/rerun              |                              | {"id":"r-0"}                      | 404 | no event r-0
            GET /api/v1/pause               |                              |                                   | 405 | actions POST
            GET /api/v1/nothing             |                              |                                   | 404 | no such path
            GET /q/nothing                  |                              |                                   | 404 | no such path
            GET /api/v1/why                 |                              |                                   | 400 | name is required
            GET /api/v1/subjects?limit=ten  |                              |                                   | 400 | limit must be
            GET /api/v1/subjects?state=late |                              |                                   | 400 | state must be one of
            GET /api/v1/fire/first          |                              |                                   | 400 | id must be a whole number
            GET /api/v1/events?limit=501    |                              |                                   | 400 | 1 to 500
            """)
    void everyErrorIsAProblemDetail(String request, String header, String body, int status, String words)
            throws IOException {
        String content = requireNonNullElse(body, "");
        Map<String, String> headers = new HashMap<>(Map.of(
                "Host",
                "localhost",
                "Connection",
                "close",
                "Content-Type",
                "application/json",
                "Content-Length",
                "" + content.length()));
        if (header != null) {
            headers.put(header.split(": ", 2)[0], header.split(": ", 2)[1]);
        }

        // Over a socket, since no HTTP client sends a Host or a length like these.
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), daemon.port())) {
            socket.setSoTimeout(30_000);
            String head = headers.entrySet().stream()
                    .map(line -> line.getKey() + ": " + line.getValue() + "\r\n")
                    .collect(joining());
            socket.getOutputStream().write((request + " HTTP/1.1\r\n" + head + "\r\n" + content).getBytes(UTF_8));
            String[] reply = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);

            assertThat(reply[0]).startsWith("HTTP/1.1 " + status).contains("application/problem+json");
            assertThat(JSON.readTree(reply[1]).get("status").asInt()).isEqualTo(status);
            assertThat(JSON.readTree(reply[1]).get("detail").asText()).contains(words);
        }
    }

    @Test
    void theOpenApiDocumentDescribesWhatTheRoutesAnswer() throws IOException {
        ObjectNode document =
                (ObjectNode) JSON.readTree(daemon.get("/q/openapi?format=json").body());
        assertThat(document.get("paths").fieldNames())
                .toIterable()
                .contains("/api/v1/status", "/api/v1/runs/claim")
                .allMatch(path -> path.startsWith("/api/v1/"));
        assertThat(document.at("/components/schemas").fieldNames())
                .toIterable()
                .noneMatch(name -> name.matches(".*\\d"));
        assertThat(document.at("/components/schemas/DaemonStatus/properties").has("subscribers"))
                .isTrue();
        // So that a field which the document misspells fails, as well as one of the wrong type.
        document.at("/components/schemas").forEach(schema -> {
            if (schema.has("properties")) {
                ((ObjectNode) schema).put("additionalProperties", false);
            }
        });

        for (String question : List.of(
                "status",
                "subjects",
                "why?name=steady",
                "why?name=odd",
                "events",
                "freshness?table=db.s.steady&as_of=2026-01-01T00:00:00Z")) {
            JsonNode answer = document.get("paths")
                    .get("/api/v1/" + question.split("\\?", 2)[0])
                    .at("/get/responses/200/content/application~1json/schema");
            ObjectNode schema = JSON.createObjectNode()
                    .put("$ref", answer.get("$ref").asText())
                    .set("components", document.get("components"));

            assertThat(JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                            .getSchema(schema)
                            .validate(JSON.readTree(
                                    daemon.get("/api/v1/" + question).body())))
                    .as(question)
                    .isEmpty();
        }
    }
}
