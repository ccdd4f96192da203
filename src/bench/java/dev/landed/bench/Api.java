package dev.landed.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;

/** Posts to a daemon's API. */
record Api(DaemonProcess daemon) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode claim(String job) throws IOException, InterruptedException {
        return post("runs/claim", Map.of("job", job, "worker", "bench", "wait", 30));
    }

    /** Confirms a claim, and reports its success. */
    void succeed(JsonNode claim) throws IOException, InterruptedException {
        for (String state : List.of("running", "succeeded")) {
            post(
                    "runs/report",
                    Map.of(
                            "job",
                            claim.get("job"),
                            "event",
                            claim.get("event"),
                            "key",
                            claim.get("key"),
                            "worker",
                            "bench",
                            "state",
                            state));
        }
    }

    /** The answer is a missing node if it has no body. */
    JsonNode post(String path, Map<String, ?> body) throws IOException, InterruptedException {
        HttpResponse<String> answer = HTTP.send(
                HttpRequest.newBuilder(URI.create(daemon.url() + "/api/v1/" + path))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() >= 300) {
            throw new IOException(path + " answered " + answer.statusCode() + ": " + answer.body());
        }
        return json(answer.body());
    }
}
