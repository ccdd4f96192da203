package dev.landed.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.testing.DaemonProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Two workers for each job. They follow the manual's steps, and send each request to a replica chosen at random. */
final class Workers implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int FAIL_ONE_IN = 10;
    private static final Duration CLAIM_TIMEOUT = Duration.ofSeconds(30);

    /** Shorter than a freeze, so that a replica which wakes acts on reports that the other has long since taken. */
    private static final Duration REPORT_TIMEOUT = Duration.ofSeconds(1);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Execution> executions = new ConcurrentLinkedQueue<>();
    private final List<Future<?>> working = new ArrayList<>();
    private final List<String> urls;
    private final Random random;

    Workers(Collection<DaemonProcess> replicas, List<String> jobs, long seed) {
        urls = replicas.stream().map(DaemonProcess::url).toList();
        random = new Random(seed);
        for (String job : jobs) {
            for (String name : List.of("one", "two")) {
                working.add(threads.submit(() -> work(job, name)));
            }
        }
    }

    List<Execution> executions() {
        // A worker ends only by throwing, at an answer that the manual does not allow.
        working.stream()
                .filter(Future::isDone)
                .forEach(ended -> assertThat(ended).as("a worker").succeedsWithin(Duration.ZERO));
        return List.copyOf(executions);
    }

    /** Sends an operator's request in the same way. */
    void operate(String route, Map<String, Object> body) {
        try {
            post(route, JSON.valueToTree(body), CLAIM_TIMEOUT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Void work(String job, String name) throws IOException, InterruptedException {
        ObjectNode worker = JSON.createObjectNode().put("job", job).put("worker", name);
        while (true) {
            HttpResponse<String> answer = post("runs/claim", worker.deepCopy().put("wait", 5), CLAIM_TIMEOUT);
            if (answer.statusCode() == 200) {
                attempt(job, worker.deepCopy(), JSON.readTree(answer.body()));
            }
        }
    }

    private void attempt(String job, ObjectNode report, JsonNode claim) throws InterruptedException {
        String event = claim.required("event").asText();
        int attempt = claim.required("attempt").asInt();
        report.put("event", event).put("key", claim.required("key").asText());
        if (post("runs/report", report.put("state", "running"), REPORT_TIMEOUT).statusCode() == 200) {
            Instant start = Instant.now();
            Thread.sleep(random.nextInt(20, 150));
            boolean succeeded = attempt > 1 || random.nextInt(FAIL_ONE_IN) > 0;
            executions.add(new Execution(job, event, attempt, start, Instant.now(), succeeded));
            post("runs/report", report.put("state", succeeded ? "succeeded" : "failed"), REPORT_TIMEOUT);
        }
    }

    /** Repeats the request until a replica that can reach the store answers it. */
    private HttpResponse<String> post(String route, JsonNode body, Duration timeout) throws InterruptedException {
        while (true) {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create(urls.get(random.nextInt(urls.size())) + "/api/v1/" + route))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                    .timeout(timeout)
                    .build();
            try {
                HttpResponse<String> answer = http.send(request, HttpResponse.BodyHandlers.ofString());
                if (answer.statusCode() != 503) {
                    assertThat(answer.statusCode())
                            .as("%s %s", body, answer.body())
                            .isIn(200, 204, 409);
                    return answer;
                }
            } catch (IOException away) {
                // That replica is dead or frozen.
            }
            Thread.sleep(200);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
