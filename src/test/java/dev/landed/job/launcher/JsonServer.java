package dev.landed.job.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.landed.demo.Ports;
import dev.landed.job.launcher.JsonServer.Call;
import dev.landed.job.launcher.JsonServer.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import okhttp3.HttpUrl;

/** An HTTP server on loopback that records each call and answers it with a function. */
final class JsonServer implements AutoCloseable {
    /** Closes the connection with no answer. */
    static final Response HANG_UP = new Response(0, "");

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    final List<Call> calls = new CopyOnWriteArrayList<>();
    volatile Function<Call, Response> answers;

    record Call(String method, HttpUrl url, com.sun.net.httpserver.Headers headers, String body) {
        String line() {
            return method + " " + url.encodedPath();
        }
    }

    record Response(int status, String body, Map<String, String> headers) {
        Response(int status, Object body) {
            this(status, body.toString(), Map.of());
        }
    }

    JsonServer(Function<Call, Response> answers) {
        this.answers = answers;
        // Without it each answer with a body waits 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.free()), 64);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    long count(String line) {
        return calls.stream().filter(call -> call.line().matches(line)).count();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = new Call(
                    exchange.getRequestMethod(),
                    HttpUrl.get(url() + exchange.getRequestURI()),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            calls.add(call);
            Response response = answers.apply(call);
            if (!response.equals(HANG_UP)) {
                response.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(response.status(), 0);
                exchange.getResponseBody().write(response.body().getBytes(UTF_8));
            }
        }
    }
}
