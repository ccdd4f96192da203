package dev.landed.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Tells Landed's story on a whole installation. What it says of Landed was read from the API or from Kafka. */
final class Demo {
    private static final Duration READING_PAUSE = Duration.ofSeconds(1);
    private static final Duration STOCK_REFRESH_INTERVAL = Duration.ofSeconds(6);
    private static final Duration EVENT_WAIT = Duration.ofSeconds(1);
    private static final int BAD_ROWS = 40;

    private final Narrator narrator;
    private final Shop shop;
    private final DemoDaemon daemon;
    private final Topic events;
    private final Topic alerts;
    private final DemoWorker worker;

    private Demo(Narrator narrator, Shop shop, DemoDaemon daemon, Topic events, Topic alerts) {
        this.narrator = narrator;
        this.shop = shop;
        this.daemon = daemon;
        this.events = events;
        this.alerts = alerts;
        worker = new DemoWorker(daemon, shop, narrator);
    }

    /**
     * Plays the story with the installation at {@code home}, then keeps it running until the duration has passed.
     * Interruption ends it early. Either way its processes and files are gone when this returns.
     */
    static void play(Path home, Duration duration, PrintWriter out) throws IOException, InterruptedException {
        Instant end = Instant.now().plus(duration);
        var narrator = new Narrator(out);
        narrator.heading("""
                Snowflake refreshes a dynamic table on its own schedule. Landed sees each refresh land, checks the rows,
                and starts the jobs that read them. Snowflake is simulated here. Landed, Kafka and the jobs are real.""");
        int kafkaPort = Ports.free();
        // The daemon goes first, because the last chapter waits for the first full minute after its start.
        try (var folder = new TemporaryFolder();
                var shop = new Shop();
                var daemon = new DemoDaemon(home, folder, shop, kafkaPort);
                var broker = new Broker(home, folder.resolve("kafka"), kafkaPort);
                var events = new Topic(broker, Topic.EVENTS);
                var alerts = new Topic(broker, Topic.ALERTS)) {
            daemon.awaitReady();
            narrator.heading("Its configuration is " + daemon.config() + ", and its status page " + daemon.address());
            var demo = new Demo(narrator, shop, daemon, events, alerts);
            demo.triggerWaitsForAnEmptyTable();
            demo.refreshLands();
            demo.jobsRunInOrder();
            demo.checkHoldsBadRows();
            demo.lateRowRunsItsDayAgain();
            demo.deadlineIsMissed();
            demo.keepRunningUntil(end);
        }
    }

    private void triggerWaitsForAnEmptyTable() throws InterruptedException {
        narrator.heading(
                "1. Nothing starts early. The trigger churn watches two tables, and one of them is still empty.");
        narrator.refresh(shop.orders.name(), shop.orders.refresh(), "");
        shop.awaitReads();
        narrator.why(daemon.awaitState("churn", "never-refreshed"));
        expectEvents(0);
    }

    private void refreshLands() throws InterruptedException {
        chapter("2. The other table's first refresh lands and passes its check, so one event arrives on Kafka.");
        narrator.refresh(shop.customers.name(), shop.refreshCustomers(0), "");
        narrator.event(events.await("an event on Kafka", event -> true));
    }

    private void jobsRunInOrder() throws InterruptedException {
        chapter("3. The event starts the job train. The job score waits until train has succeeded.");
        if (worker.runIfDue("score")) {
            throw new IllegalStateException("score ran before train");
        }
        for (String job : List.of("train", "score")) {
            worker.run(job);
            narrator.run(daemon.awaitRun(job, "succeeded"));
        }
    }

    private void checkHoldsBadRows() throws InterruptedException {
        chapter("4. The next refresh succeeds, but brings garbage. The check finds it, and no job starts.");
        narrator.refresh(
                shop.customers.name(),
                shop.refreshCustomers(BAD_ROWS),
                ", with " + BAD_ROWS + " rows that have no customer_id");
        narrator.why(daemon.awaitState("churn", "check-failed"));
        expectEvents(1);
    }

    private void lateRowRunsItsDayAgain() throws InterruptedException {
        chapter("5. The job report runs once for each day. A row for yesterday comes late, so that day runs again.");
        LocalDate yesterday = LocalDate.now(ZoneOffset.UTC).minusDays(1);
        for (int sales : List.of(500, 501)) {
            narrator.refresh(
                    shop.sales.name(),
                    shop.refreshSales(yesterday, sales),
                    ", with " + sales + " sales of " + yesterday);
            narrator.event(events.await(
                    "the day's event", event -> event.path("subject").asText().equals("sales")));
            worker.run("report");
        }
    }

    private void deadlineIsMissed() throws InterruptedException {
        chapter("""
                6. The trigger revenue has a deadline, here just after each full minute. A table two steps upstream
                   of it has been failing all along, so the deadline slips, and the alert names that table.""");
        narrator.failure(shop.payments.name(), shop.brokenSince, Shop.ERROR);
        JsonNode why = daemon.awaitState("revenue", "waiting");
        if (why.at("/time/missed").isEmpty()) {
            narrator.waitingFor(Instant.parse(why.at("/time/deadlines/0/next").asText()));
        }
        narrator.alert(alerts.await(
                "the alert", alert -> alert.at("/data/problem").asText().equals("late")));
    }

    private void keepRunningUntil(Instant end) throws InterruptedException {
        if (!Instant.now().isBefore(end)) {
            narrator.heading("""
                    Done. To stay and look at the status page, add --duration 10m.
                    To do all this yourself, and then on your own account, follow docs/tutorial.md.""");
            return;
        }
        narrator.heading("Still running (Ctrl-C stops it). Open " + daemon.address()
                + " or ask: landed why churn --url " + daemon.address());
        while (Instant.now().plus(STOCK_REFRESH_INTERVAL).isBefore(end)) {
            Thread.sleep(STOCK_REFRESH_INTERVAL.minus(EVENT_WAIT).toMillis());
            narrator.refresh(shop.stock.name(), shop.stock.refresh(), "");
            // A visitor may have paused a trigger, or fired one, so whatever comes is shown and run.
            events.poll(EVENT_WAIT).forEach(narrator::event);
            worker.runIfDue("train");
            worker.runIfDue("score");
            worker.runIfDue("report");
        }
        Thread.sleep(Math.max(0, ChronoUnit.MILLIS.between(Instant.now(), end)));
        narrator.heading("Done.");
    }

    /** Pauses first, so that the previous chapter can be read. */
    private void chapter(String heading) throws InterruptedException {
        Thread.sleep(READING_PAUSE.toMillis());
        narrator.heading(heading);
    }

    private void expectEvents(long expected) {
        long found = events.size();
        narrator.line("kafka", "The topic holds " + found + (found == 1 ? " event." : " events."));
        if (found != expected) {
            throw new IllegalStateException("the topic should hold " + expected);
        }
    }
}
