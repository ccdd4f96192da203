package dev.landed.demo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** Runs the demo's jobs as {@code landed-exec} would: it claims an attempt, confirms it, works, and reports. */
final class DemoWorker {
    private static final String NAME = "demo-worker";

    /** Each job's whole work. It reads the table as it was when it was checked. */
    private static final Map<String, String> QUERIES = Map.of(
            "train",
            "SELECT 'learned from ' || COUNT(*) || ' customers that the mean spend is ' || AVG(spend)::INT FROM %s",
            "score",
            "SELECT 'found ' || COUNT(*) || ' customers who may leave' FROM %s WHERE spend < 10",
            "report",
            "SELECT 'counted ' || COUNT(*) || ' sales' FROM %s WHERE sold_on = DATE '%s'");

    private final DemoDaemon daemon;
    private final Shop shop;
    private final Narrator narrator;

    DemoWorker(DemoDaemon daemon, Shop shop, Narrator narrator) {
        this.daemon = daemon;
        this.shop = shop;
        this.narrator = narrator;
    }

    /** Waits for an attempt of the job, and runs it. */
    void run(String job) throws InterruptedException {
        work(job, Await.await("a run of " + job, () -> claim(job)));
    }

    /** Whether the job had an attempt to run. */
    boolean runIfDue(String job) throws InterruptedException {
        Optional<JsonNode> claim = claim(job);
        if (claim.isPresent()) {
            work(job, claim.get());
        }
        return claim.isPresent();
    }

    private Optional<JsonNode> claim(String job) throws InterruptedException {
        return daemon.post("api/v1/runs/claim", Map.of("job", job, "worker", NAME, "wait", 0));
    }

    private void work(String job, JsonNode claim) throws InterruptedException {
        if (!report(claim, "running", "")) {
            return;
        }
        String table = claim.at("/cloud_event/data/tables/0/name").asText() + " AT(TIMESTAMP => '"
                + claim.at("/cloud_event/data/as_of").asText() + "'::TIMESTAMP_TZ)";
        try {
            String result = "It read the event's rows, and "
                    + shop.queryOneValue(requireNonNull(QUERIES.get(job))
                            .formatted(
                                    table,
                                    claim.at("/cloud_event/data/interval/date").asText()))
                    + ".";
            narrator.line(job, result);
            report(claim, "succeeded", result);
        } catch (SQLException e) {
            throw new IllegalStateException("the job " + job + " could not read its table: " + e.getMessage(), e);
        }
    }

    /** False if the attempt was cancelled. */
    private boolean report(JsonNode claim, String state, String message) throws InterruptedException {
        Map<String, Object> body = Map.of(
                "job",
                claim.path("job"),
                "event",
                claim.path("event"),
                "key",
                claim.path("key"),
                "worker",
                NAME,
                "state",
                state,
                "message",
                message);
        return daemon.post("api/v1/runs/report", body).isPresent();
    }
}
