package dev.landed.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code landed run} as a child process, and what its API says. */
final class DemoDaemon implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(12);
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String CONFIG = """
            snowflake:
              url: %s
              account: demo
              user: LANDED
              private-key-file: key.p8
            poll:
              interval: 250ms   # 15s is usual
              mode: fixed
              scope: schema
            kafka:
              bootstrap.servers: %s
            http:
              port: %s
            triggers:
              executive-dashboard:
                tables:
                  - ecommerce.analytics.customer_lifetime_value
                  - ecommerce.analytics.daily_revenue_rollup
              churn-retrain:
                tables: [ecommerce.features.customer_daily]
                requires: [ecommerce.features.sessions]
              fraud-scoring:
                tables: [ecommerce.payments.card_activity]
            subscribers:
              bus:
                kafka: {topic: %s}
            """;
    // Stops the daemon when standard input closes, which the system does however the demo ends, kill -9 included.
    // Its temporary files go in the folder of its configuration, and are deleted with that.
    private static final String LEASH = """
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
    private final Path launcher;
    private final Path config;
    private final Path log;
    private @Nullable Process shell;

    DemoDaemon(Path home, Scratch folder, Shop shop, Broker broker) throws IOException {
        launcher = home.resolve("bin/landed").toAbsolutePath();
        log = folder.resolve("landed.log");
        shop.key.writeTo(folder.resolve("key.p8"));
        config = Files.writeString(
                folder.resolve("landed.yaml"),
                CONFIG.formatted(shop.url(), broker.bootstrapServers(), address.getPort(), Topic.NAME));
    }

    URI address() {
        return address;
    }

    Path config() {
        return config;
    }

    /** Returns once the daemon is ready. */
    void start() throws IOException, InterruptedException {
        shell = new ProcessBuilder("sh", "-c", LEASH, launcher.toString(), config.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        Await.await("Landed to be ready", () -> get("q/health/ready"));
    }

    /** The answer of {@code why}, once it gives that state. */
    JsonNode awaitState(String subject, String state) throws InterruptedException {
        return Await.await(
                subject + " to be " + state,
                () -> get("api/v1/why?name=" + subject)
                        .filter(why -> why.path("state").asText().equals(state)));
    }

    /** Sends SIGTERM and waits. */
    void stop() throws IOException {
        if (shell != null) {
            shell.getOutputStream().close();
            if (shell.onExit()
                    .completeOnTimeout(shell, LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .isAlive()) {
                shell.descendants().forEach(ProcessHandle::destroyForcibly);
                shell.onExit().join();
            }
            shell = null;
        }
    }

    @Override
    public void close() throws IOException {
        stop();
    }

    private Optional<JsonNode> get(String path) throws InterruptedException {
        if (shell == null || !shell.isAlive()) {
            throw new IllegalStateException("Landed ended. It wrote:\n" + output());
        }
        try {
            var reply = http.send(
                    HttpRequest.newBuilder(address.resolve(path)).timeout(LIMIT).build(),
                    HttpResponse.BodyHandlers.ofString());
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
