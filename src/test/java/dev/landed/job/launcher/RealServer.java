package dev.landed.job.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.demo.Ports;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.job.launcher.JsonServer.Response;
import dev.landed.testing.Child;
import dev.landed.testing.CommandResult;
import dev.landed.testing.Postgres;
import dev.landed.testing.PrivateCa;
import java.io.IOException;
import java.io.UncheckedIOException;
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
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * An orchestrator's own programs on loopback, and an administrator's view of them. Each has two things to start:
 * {@code work}, whose runs last until {@link #finish} is called, and {@code parked}, whose runs never begin.
 */
abstract class RealServer implements AutoCloseable {
    static final String PASSWORD = "correct-horse-battery";
    private static final Path INSTALLED = Path.of(
            System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"), "landed/orchestrators");

    final Path folder;
    final int port = Ports.free();
    final Map<String, String> environment = new HashMap<>(Map.of("DO_NOT_TRACK", "1", "SCARF_ANALYTICS", "false"));
    final Map<String, String> adminHeaders = new HashMap<>();

    private final Path programs;
    private final List<Child> processes = new ArrayList<>();
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(PrivateCa.shared().sslContext())
            .build();

    RealServer(String name, Path folder) {
        this.folder = folder;
        this.programs = INSTALLED.resolve(name).resolve("bin");
        assertThat(programs).as("installed by src/test/orchestrators/install").exists();
    }

    abstract void start() throws Exception;

    /** The key of a job that starts this target through this URL. */
    abstract String yaml(String url, String target, String password);

    /** Whether this is the request that starts a run. */
    abstract boolean starts(Call call);

    /** The key of each run that the server has for this event. */
    abstract List<String> keysOf(String event);

    /** The text that the run was given as its parameter {@code model}. */
    abstract String modelOf(String key);

    abstract void finish(String key, boolean success);

    abstract void delete(String key);

    /** Waits until the server has been told to stop the run, and lets it stop. */
    abstract void awaitStop(String key);

    String url() {
        return "http://127.0.0.1:" + port;
    }

    /** Sends a call that a proxy received on to this server. */
    final Response forward(Call call) {
        Map<String, String> headers = new HashMap<>();
        call.headers().forEach((name, values) -> {
            if (name.matches("(?i)authorization|content-type|prefect-.*")) {
                headers.put(name, values.get(0));
            }
        });
        String query = call.url().encodedQuery();
        return send(call.method(), call.url().encodedPath() + (query == null ? "" : "?" + query), headers, call.body());
    }

    final JsonNode get(String path) {
        return admin("GET", path, "");
    }

    /** A request that must succeed. */
    JsonNode admin(String method, String path, Object body) {
        Response response = send(method, path, adminHeaders, body.toString());
        assertThat(response.status())
                .as("%s %s: %s", method, path, response.body())
                .isBetween(200, 299);
        return JsonApi.parse(response.body());
    }

    final Response send(String method, String path, Map<String, String> headers, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + path))
                .timeout(Duration.ofMinutes(1))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (!body.isEmpty()) {
            request.header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Response(response.statusCode(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    final void launch(String... words) {
        processes.add(Child.start(command(words)));
    }

    final void run(String... words) {
        CommandResult.of(command(words)).orThrow();
    }

    /** A patient wait that ends early if one of the server's processes dies. */
    final ConditionFactory await(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(250))
                .atMost(Duration.ofMinutes(3))
                .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                .failFast(() -> processes.forEach(process -> assertThat(process.isAlive())
                        .as(() -> process.stdout() + process.stderr())
                        .isTrue()));
    }

    final String write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A new PostgreSQL database, as SQLAlchemy names it. */
    static String database(String driver) {
        return Postgres.shared()
                .newDatabase()
                .url()
                .replaceFirst("jdbc:postgresql://(.*)\\?user=(.*)", "postgresql+" + driver + "://$2@$1");
    }

    @Override
    public final void close() {
        processes.forEach(Child::killWithDescendants);
    }

    /** It inherits no variable, so nothing of the user's own can point it at another server. */
    private ProcessBuilder command(String... words) {
        List<String> line = new ArrayList<>(List.of(words));
        line.set(0, programs.resolve(words[0]).toString());
        ProcessBuilder command = new ProcessBuilder(line).directory(folder.toFile());
        command.environment().clear();
        command.environment().putAll(environment);
        command.environment()
                .putAll(Map.of("HOME", folder.toString(), "PATH", programs + ":/usr/bin:/bin", "LANG", "C.UTF-8"));
        return command;
    }
}
