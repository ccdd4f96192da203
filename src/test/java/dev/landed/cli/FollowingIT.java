package dev.landed.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.testing.CommandResult;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Following the packaged daemon's events. */
class FollowingIT extends AtADaemon {
    /** More than the daemon has threads for requests. */
    private static final int FOLLOWERS = 500;

    @Test
    void hundredsWaitWhileOtherQuestionsAreAnsweredAndOneEventAnswersThemAll() throws Exception {
        String path = "/api/v1/events?wait=30&after=" + now();
        List<CompletableFuture<HttpResponse<String>>> answers;
        // A busy machine can use up the longest wait by itself. A daemon whose threads are all held does so every time.
        int tries = 0;
        Instant began;
        do {
            began = Instant.now();
            answers = followAndAskOtherQuestions(path);
        } while (++tries < 4 && Instant.now().isAfter(began.plusSeconds(15)));
        assertThat(answers).noneMatch(CompletableFuture::isDone);

        orders.refresh();

        for (CompletableFuture<HttpResponse<String>> answer : answers) {
            assertThat(parse(answer.get(1, TimeUnit.MINUTES).body()).get("events"))
                    .extracting(event -> event.get("subject").asText())
                    .containsExactly("orders");
        }
        assertThat(daemon.stderr()).doesNotContain("ERROR");
    }

    private static List<CompletableFuture<HttpResponse<String>>> followAndAskOtherQuestions(String path)
            throws Exception {
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        List<CompletableFuture<HttpResponse<String>>> answers = IntStream.range(0, FOLLOWERS)
                .mapToObj(i -> http.sendAsync(
                        HttpRequest.newBuilder(URI.create(daemon.url() + path)).build(),
                        HttpResponse.BodyHandlers.ofString()))
                .toList();
        try (Socket leaving = new Socket(InetAddress.getLoopbackAddress(), daemon.port())) {
            leaving.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(StandardCharsets.UTF_8));
            account.awaitReadBy(daemon);
            assertThat(landed("why", "orders").exitCode()).isZero();
        }
        assertThat(landed("status").exitCode()).isZero();
        return answers;
    }

    @Test
    void theCommandPrintsStoredEventsAndThenNewOnes() throws Exception {
        int stored = json(landed("events", "orders", "--json")).get("events").size();
        CompletableFuture<CommandResult> following = CompletableFuture.supplyAsync(
                () -> landed("events", "orders", "--follow", "--after", "0", "--json", "--limit", "" + (stored + 1)));
        account.awaitReadBy(daemon);

        orders.refresh();

        List<String> ids = following
                .get(1, TimeUnit.MINUTES)
                .orThrow()
                .stdout()
                .lines()
                .map(line -> parse(line).get("id").asText())
                .toList();
        daemon.await("the delivery")
                .untilAsserted(() -> assertThat(printed("orders")).isEqualTo(ids));
        assertThat(landed("events", "steady", "-f", "--after", "99999999", "--limit", "1")
                        .output())
                .contains("The store was restored", printed("steady").get(0) + "  steady  first-run");
    }

    @Test
    void aWrongParameterIsNamed() {
        Map.of(
                        "after=x", "after must be a whole number",
                        "after=0&wait=31", "wait must be from 0 to 30",
                        "after=0&wait=soon", "wait must be from 0 to 30",
                        "after=0&limit=0", "The limit must be from 1",
                        "after=0&after_time=noon", "after_time must be a time",
                        "after=0&before=9", "neither before nor missed_by",
                        "after=0&name=oders", "Did you mean orders?")
                .forEach((query, cause) -> assertThat(
                                parse(daemon.get("/api/v1/events?" + query).body())
                                        .get("detail")
                                        .asText())
                        .contains(cause));
        assertThat(landed("events", "--after", "0").exitCode()).isEqualTo(2);
    }

    private static long now() {
        JsonNode page = parse(daemon.get("/api/v1/events?after=now").body());
        assertThat(page.get("events")).isEmpty();
        return page.get("next").asLong();
    }
}
