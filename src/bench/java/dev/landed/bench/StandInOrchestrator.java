package dev.landed.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;

/** As much of Databricks' Jobs API as one run at a time needs. It notes when each run was asked for. */
final class StandInOrchestrator implements AutoCloseable {
    private final HttpServer server;
    private final IntFunction<Duration> lengths;
    private final List<Started> runs = new CopyOnWriteArrayList<>();

    record Started(String key, Instant at, Instant end) {}

    /** @param lengths how long each run takes, by its number */
    StandInOrchestrator(IntFunction<Duration> lengths) throws IOException {
        this.lengths = lengths;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/2.2/jobs/run-now", this::start);
        server.createContext("/api/2.2/jobs/runs/get", this::describe);
        server.start();
    }

    /** The job's kind, in a configuration. */
    String yaml() {
        return "databricks: {url: 'http://127.0.0.1:%d', job-id: 1, token: any}"
                .formatted(server.getAddress().getPort());
    }

    List<Started> runs() {
        return List.copyOf(runs);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void start(HttpExchange exchange) throws IOException {
        JsonNode request = Api.json(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Instant now = Instant.now();
        runs.add(new Started(request.get("idempotency_token").asText(), now, now.plus(lengths.apply(runs.size()))));
        answer(exchange, "{\"run_id\": %d}".formatted(runs.size()));
    }

    private void describe(HttpExchange exchange) throws IOException {
        int id = Integer.parseInt(exchange.getRequestURI().getQuery().replace("run_id=", ""));
        String state = Instant.now().isBefore(runs.get(id - 1).end()) ? "RUNNING" : "TERMINATED";
        answer(
                exchange,
                "{\"run_id\": %d, \"state\": {\"life_cycle_state\": \"%s\", \"result_state\": \"SUCCESS\"}}"
                        .formatted(id, state));
    }

    private static void answer(HttpExchange exchange, String json) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, json.length());
            exchange.getResponseBody().write(json.getBytes(UTF_8));
        }
    }
}
