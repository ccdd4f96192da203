package dev.landed.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.landed.base.text.Printable;
import dev.landed.demo.Ports;
import dev.landed.explain.Freshness;
import dev.landed.explain.Knowledge;
import dev.landed.testing.CommandResult;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.web.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the client commands say when they are misused, or when it is not Landed that answers. */
class ClientErrorsTest {
    @TempDir
    Path directory;

    @Test
    void aDaemonThatIsNotThereIsNamedWithWhatToDo() throws IOException {
        int port = Ports.free();
        Path config = Files.writeString(directory.resolve("landed.yaml"), "http: {host: 0.0.0.0, port: " + port + "}");

        CommandResult outcome = InProcess.landed("wait", "a.b.c", "--as-of", "now", "-c", config.toString());

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderr())
                .contains("Nothing is listening at http://127.0.0.1:" + port, "landed run")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status -c nowhere.yaml                              | Give --url
            status --url localhost:8080                         | http or https address
            status --url http://ana:hunter2@127.0.0.1:1         | Put the token in LANDED_TOKEN
            status --url URL --ca-file nowhere.pem              | does not exist
            status --url URL --limit 0                          | --limit must be 1 or more
            wait a.b.c --url URL --as-of 2026-05-07T10:00:00    | with its offset
            wait a.b.c --url URL --as-of 2026-02-30T10:00:00Z   | with its offset
            wait a.b.c --url URL --as-of now --timeout soon     | is not a duration
            redeliver --url URL --to bus                        | exactly one of
            redeliver r-1 --url URL --to bus --parked           | exactly one of
            pause table orders --url URL                        | trigger, subscriber
            events --url URL --id ..                            | is not an event's id
            """)
    void badUsageExitsWithTwoAndSendsNothing(String command, String words) {
        try (Receiver receiver = Receiver.start()) {
            CommandResult outcome =
                    InProcess.landed(command.replace("URL", receiver.url()).split(" ", -1));

            assertThat(outcome.exitCode()).isEqualTo(2);
            assertThat(outcome.stderr())
                    .contains(words)
                    .doesNotContain("hunter2")
                    .hasLineCount(1);
            assertThat(receiver.requests()).isEmpty();
        }
    }

    @Test
    void checkNamesItsJsonFieldsAsTheApiDoes() throws IOException {
        Path config = Files.writeString(directory.resolve("landed.yaml"), "triggers: [");

        CommandResult outcome = InProcess.landed("check", "--json", "-c", config.toString());

        assertThat(Json.MAPPER.readTree(outcome.stdout()).path("problem_count").asInt())
                .isOne();
    }

    @Test
    void aPathPrefixIsKeptAndARedirectIsNotFollowed() {
        try (Receiver ingress = Receiver.start()) {
            ingress.answer(Reply.status(302).header("Location", "/sign-in"));

            CommandResult outcome =
                    InProcess.landed("why", "job", "--url", "http://127.0.0.1:" + ingress.port() + "/landed/");

            assertThat(outcome.exitCode()).isEqualTo(1);
            assertThat(outcome.stderr()).contains("answered HTTP 302");
            assertThat(ingress.requests())
                    .singleElement()
                    .extracting(Receiver.Request::path)
                    .asString()
                    .startsWith("/landed/api/v1/why");
        }
    }

    @Test
    void anAnswerThatIsNotLandedsIsNoSuccess() {
        try (Receiver stranger = Receiver.start().answer(Reply.OK.body(10))) {
            CommandResult outcome = InProcess.landed("pause", "trigger", "job", "--url", stranger.url());

            assertThat(outcome.exitCode()).isEqualTo(1);
            assertThat(outcome.stderr()).contains("Check the address");
        }
    }

    @Test
    void waitRidesOutADaemonThatGoesAwayAfterItHasAnswered() throws IOException {
        AtomicInteger questions = new AtomicInteger();
        HttpServer daemon = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        daemon.createContext("/api/v1/freshness", exchange -> {
            int question = questions.incrementAndGet();
            if (question != 2) {
                Freshness answer = new Freshness(
                        "A.B.C", Instant.EPOCH, question == 3, Instant.EPOCH, "", new Knowledge("a", null, null));
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(Json.write(answer).getBytes(UTF_8));
            }
            exchange.close();
        });
        daemon.start();
        try {
            CommandResult outcome = InProcess.landed(
                    "wait",
                    "a.b.c",
                    "--as-of",
                    "now",
                    "--timeout",
                    "1m",
                    "--url",
                    "http://127.0.0.1:" + daemon.getAddress().getPort());

            assertThat(outcome.exitCode()).isZero();
            assertThat(outcome.stderr()).contains("Still waiting.");
            assertThat(questions).hasValue(3);
        } finally {
            daemon.stop(0);
        }
    }

    @Test
    void noControlCharacterReachesTheTerminalAndJsonKeepsItsMeaning() throws IOException {
        String name = "a\u001b[2J\u009b\r\n\u007f\u202e\u2028\udb40\udc01é";
        StringWriter text = new StringWriter();
        new Screen(new PrintWriter(text)).json(Map.of("name", name));

        assertThat(Printable.of(name))
                .isEqualTo("a\\u001b[2J\\u009b\\u000d\\u000a\\u007f\\u202e\\u2028\\udb40\\udc01é");
        assertThat(text.toString()).matches("[ -~é\\n]+");
        assertThat(new ObjectMapper().readTree(text.toString()).get("name").asText())
                .isEqualTo(name);
    }
}
