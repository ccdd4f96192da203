package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(ShowDaemonOutput.class)
@Tag("slow")
class BackfillIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final List<String> done = new ArrayList<>();

    @Test
    void ninetyDaysRunOnceEachAcrossAKillAndALiveDayGoesFirst(@TempDir Path folder) throws Exception {
        Instant now = Instant.now();
        // A zone in which no day ends during the test.
        ZoneId zone = ZoneId.of(now.atZone(ZoneOffset.UTC).getHour() < 12 ? "Asia/Dubai" : "America/Sao_Paulo");
        LocalDate today = LocalDate.ofInstant(now, zone);
        try (SimulatedAccount account = new SimulatedAccount();
                DaemonProcess daemon = new DaemonProcess(folder, account.yaml() + """
                        triggers: {orders: {tables: [{name: shop.gold.orders, stale-after: 7d}], cutoff: '00:00', timezone: %s}}
                        jobs: {export: {triggers: orders, worker: {}}}
                        """.formatted(zone))) {
            SimulatedTable orders = account.simulator().create("shop.gold.orders");
            orders.refresh(RefreshOutcome.inserted(1)
                    .at(today.minusDays(1).atTime(1, 0).atZone(zone).toInstant()));
            finish(daemon.start(), begin(daemon));
            daemon.run(
                            "backfill",
                            "orders",
                            "--from",
                            today.minusDays(92).toString(),
                            "--through",
                            today.minusDays(3).toString())
                    .orThrow();
            while (done.size() < 30) {
                finish(daemon, begin(daemon));
            }

            ObjectNode interrupted = begin(daemon);
            daemon.kill();
            orders.refresh();
            daemon.start();
            daemon.await("the live day")
                    .until(() -> daemon.get("/api/v1/intervals?name=orders&from=" + today.minusDays(1))
                            .body()
                            .contains("\"event\""));
            finish(daemon, interrupted);
            while (done.size() < 92) {
                finish(daemon, begin(daemon));
            }

            List<String> expected = new ArrayList<>(today.minusDays(92)
                    .datesUntil(today.minusDays(2))
                    .map(day -> "backfill " + day)
                    .toList());
            expected.add(0, "first-run " + today.minusDays(2));
            expected.add(31, "advanced " + today.minusDays(1));
            assertThat(done).isEqualTo(expected);
            assertThat(daemon.run("intervals", "orders")
                            .orThrow()
                            .stdout()
                            .lines()
                            .skip(1))
                    .hasSize(92)
                    .allMatch(line -> line.contains("done"));
            daemon.run("status", "--check").orThrow();
        }
    }

    /** Claims the next attempt, and gives the report that belongs to it. */
    private ObjectNode begin(DaemonProcess daemon) throws IOException, InterruptedException {
        ObjectNode report = JSON.createObjectNode().put("job", "export").put("worker", "w");
        JsonNode claim = post(daemon, "claim", report.deepCopy().put("wait", 30));
        report.put("event", claim.required("event").asText())
                .put("key", claim.required("key").asText());
        post(daemon, "report", report.put("state", "running"));
        JsonNode data = claim.at("/cloud_event/data");
        done.add(data.required("reason").asText() + " "
                + data.at("/interval/date").asText());
        return report;
    }

    private static void finish(DaemonProcess daemon, ObjectNode report) throws IOException, InterruptedException {
        post(daemon, "report", report.put("state", "succeeded"));
    }

    private static JsonNode post(DaemonProcess daemon, String route, JsonNode body)
            throws IOException, InterruptedException {
        HttpResponse<String> answer = HTTP.send(
                HttpRequest.newBuilder(URI.create(daemon.url() + "/api/v1/runs/" + route))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return JSON.readTree(answer.body());
    }
}
