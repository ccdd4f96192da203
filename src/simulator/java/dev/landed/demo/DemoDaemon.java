package dev.landed.demo;

import static dev.landed.simulator.SimulatorJson.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** {@code landed run} as a child process, and what its API says. */
final class DemoDaemon implements AutoCloseable {
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(12);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(12);
    private static final String CONFIG = """
            snowflake:
              url: %s
              account: demo
              user: LANDED
              private-key-file: key.p8
              warehouse: LANDED_XS             # for the cause of an alert
              reader: {warehouse: CHECKS_XS}   # for checks
            poll:
              interval: 250ms                  # 15s is usual
              mode: fixed
            kafka:
              bootstrap.servers: %s
            http:
              port: %s
            triggers:
              churn:
                tables: [shop.features.customers, shop.features.orders]
                min-interval: 1s               # 6h would suit a real model
                checks:
                  - {not-null: customer_id, table: shop.features.customers}
              revenue:
                tables: [shop.marts.revenue]
                first-run: skip
                cutoff: "* * * * *"            # "00:00" is usual,
                deadline: 1s                   # and "07:00"
              sales:
                tables: [shop.marts.sales]
                cutoff: "00:00"
                late-rows: {column: sold_on, every: 1s}
              stock:
                tables: [shop.marts.stock]
                first-run: skip
            jobs:
              train: {triggers: [churn], worker: {}}
              score: {triggers: [churn], after: [train], worker: {}}
              report: {triggers: [sales], worker: {}}
            subscribers:
              bus:
                kafka: {topic: %s}
              oncall:
                events: [alerts]
                kafka: {topic: %s}             # or slack, or pagerduty
            """;
    // Stops the daemon when standard input closes, which the system does however the demo ends, kill -9 included.
    // Its temporary files go in the folder of its configuration, and are deleted with that.
    private static final String RUN_UNTIL_INPUT_CLOSES = """
            trap '' INT
            exec 3<&0
            cd "$(dirname "$1")" || exit
            LANDED_JAVA_OPTS="${LANDED_JAVA_OPTS:-} -Djava.io.tmpdir=." "$0" run -c "$1" & daemon=$!
            { read -r _ <&3; kill "$daemon"; } & watcher=$!
            wait "$daemon"
            { kill "$watcher"; wait; } 2>/dev/null
            """;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final URI address = URI.create("http://127.0.0.1:" + Ports.free() + "/");
    private final Path config;
    private final Path log;
    private final Process shell;

    /** Starts it, and returns at once. The broker need not be there yet. */
    DemoDaemon(Path home, TemporaryFolder folder, Shop shop, int kafkaPort) throws IOException {
        log = folder.resolve("landed.log");
        shop.key.writeTo(folder.resolve("key.p8"));
        String broker = BrokerSettings.HOST + ":" + kafkaPort;
        config = Files.writeString(
                folder.resolve("landed.yaml"),
                CONFIG.formatted(shop.url(), broker, address.getPort(), Topic.EVENTS, Topic.ALERTS));
        String launcher = home.resolve("bin/landed").toAbsolutePath().toString();
        shell = new ProcessBuilder("sh", "-c", RUN_UNTIL_INPUT_CLOSES, launcher, config.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    URI address() {
        return address;
    }

    Path config() {
        return config;
    }

    void awaitReady() throws InterruptedException {
        Await.await("Landed to be ready", () -> get("q/health/ready"));
    }

    /** The answer of {@code why}, once it gives that state. */
    JsonNode awaitState(String subject, String state) throws InterruptedException {
        return Await.await(
                subject + " to be " + state,
                () -> get("api/v1/why?name=" + subject)
                        .filter(why -> why.path("state").asText().equals(state)));
    }

    /** The job's newest run, once it is in that state. */
    JsonNode awaitRun(String job, String state) throws InterruptedException {
        return Await.await(
                "a run of " + job + " to be " + state,
                () -> get("api/v1/runs?job=" + job)
                        .map(page -> page.at("/runs/0"))
                        .filter(run -> run.path("state").asText().equals(state)));
    }

    /** The answer, if its status is 200. */
    Optional<JsonNode> post(String path, Map<String, Object> body) throws InterruptedException {
        return send(HttpRequest.newBuilder(address.resolve(path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.valueToTree(body).toString())));
    }

    /** Sends SIGTERM and waits. */
    @Override
    public void close() throws IOException {
        shell.getOutputStream().close();
        if (shell.onExit()
                .completeOnTimeout(shell, STOP_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            shell.descendants().forEach(ProcessHandle::destroyForcibly);
            shell.onExit().join();
        }
    }

    private Optional<JsonNode> get(String path) throws InterruptedException {
        return send(HttpRequest.newBuilder(address.resolve(path)));
    }

    private Optional<JsonNode> send(HttpRequest.Builder request) throws InterruptedException {
        if (!shell.isAlive()) {
            throw new IllegalStateException("Landed ended. It wrote:\n" + output());
        }
        try {
            var reply = http.send(request.timeout(REQUEST_TIMEOUT).build(), HttpResponse.BodyHandlers.ofString());
            return reply.statusCode() == 200 ? Optional.of(JSON.readTree(reply.body())) : Optional.empty();
        } catch (IOException notListeningYet) {
            return Optional.empty();
        }
    }

    private String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
