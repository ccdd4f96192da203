package dev.landed.demo;

import dev.landed.simulator.SimulatedTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Shows the standard example on a whole installation. Every line reports something read from the API or from Kafka. */
public final class Demo {
    private static final String DASHBOARD = "executive-dashboard";
    private static final Duration BEAT = Duration.ofSeconds(1);
    private static final Duration ENCORE_BEAT = Duration.ofSeconds(6);

    private final Narrator say;
    private final Shop shop;
    private final DemoDaemon daemon;
    private final Topic topic;

    private Demo(Narrator say, Shop shop, DemoDaemon daemon, Topic topic) {
        this.say = say;
        this.shop = shop;
        this.daemon = daemon;
        this.topic = topic;
    }

    /**
     * Plays the story with the installation at {@code home}, then keeps it running until the duration has passed.
     * Interruption ends it early. Either way its processes and files are gone when this returns.
     */
    public static void play(Path home, Duration duration, PrintWriter out) throws IOException, InterruptedException {
        Instant end = Instant.now().plus(duration);
        var say = new Narrator(out);
        say.heading("Starting a Snowflake simulator, a Kafka broker and Landed, all on loopback");
        try (var folder = new Scratch();
                var shop = new Shop();
                var broker = Broker.startFrom(home, folder.resolve("kafka"), Ports.free());
                var topic = new Topic(broker);
                var daemon = new DemoDaemon(home, folder, shop, broker)) {
            say.line("kafka", "broker at " + broker.bootstrapServers() + ", topic " + Topic.NAME);
            daemon.start();
            say.line("landed", "running with " + daemon.config());
            say.line("landed", "status page: " + daemon.address());
            var demo = new Demo(say, shop, daemon, topic);
            demo.gateHolds();
            demo.rollupLands();
            demo.nothingRepeats();
            demo.laterRefreshesFire();
            demo.everyHoldHasAReason();
            demo.keepRunningUntil(end);
        }
    }

    private void gateHolds() throws InterruptedException {
        say.heading("1. " + DASHBOARD + " reads two tables. One has never refreshed, so the gate holds");
        refresh(shop.lifetimeValue);
        refresh(shop.lifetimeValue);
        shop.awaitReads();
        explain(DASHBOARD, "never-refreshed");
        expectEvents(0);
    }

    private void rollupLands() throws InterruptedException {
        say.heading("2. The rollup lands, and one event arrives");
        fire(shop.rollup);
    }

    private void nothingRepeats() throws IOException, InterruptedException {
        say.heading("3. Landed restarts, and nothing repeats");
        daemon.stop();
        say.line("landed", "stopped");
        daemon.start();
        say.line("landed", "ready again, on the same store");
        shop.awaitReads();
        explain(DASHBOARD, "waiting");
        expectEvents(1);
    }

    private void laterRefreshesFire() throws InterruptedException {
        say.heading("4. From now on, each refresh fires");
        fire(shop.lifetimeValue);
        fire(shop.rollup);
        expectEvents(3);
    }

    private void everyHoldHasAReason() throws InterruptedException {
        say.heading("5. Why did my job not run? A healthy, a held and a failing trigger");
        explain(DASHBOARD, "waiting");
        explain("churn-retrain", "never-refreshed");
        explain("fraud-scoring", "unreachable");
    }

    private void keepRunningUntil(Instant end) throws InterruptedException {
        if (!Instant.now().isBefore(end)) {
            say.heading("Done. To look at the status page, keep the demo running: landed demo --duration 10m");
            return;
        }
        say.heading("Still running (Ctrl-C stops it). Open " + daemon.address()
                + " or ask: landed why churn-retrain --url " + daemon.address());
        for (int turn = 1; Instant.now().plus(ENCORE_BEAT).isBefore(end); turn++) {
            Thread.sleep(ENCORE_BEAT.minus(BEAT).toMillis());
            shop.refreshOthers();
            refresh(turn % 4 == 0 ? shop.rollup : shop.lifetimeValue);
            // A visitor may have paused the trigger or rerun an event, so whatever comes is shown.
            topic.poll(BEAT).forEach(say::event);
        }
        Thread.sleep(Math.max(0, ChronoUnit.MILLIS.between(Instant.now(), end)));
        say.heading("Done.");
    }

    private void refresh(SimulatedTable table) throws InterruptedException {
        Thread.sleep(BEAT.toMillis());
        say.refresh(table.name(), table.refresh());
    }

    private void fire(SimulatedTable table) throws InterruptedException {
        refresh(table);
        Await.await("an event on Kafka", () -> Optional.of(topic.poll(BEAT)).filter(events -> !events.isEmpty()))
                .forEach(say::event);
    }

    private void explain(String subject, String expectedState) throws InterruptedException {
        say.why(subject, daemon.awaitState(subject, expectedState));
    }

    private void expectEvents(long expected) {
        long found = topic.size();
        say.line("kafka", "the topic holds " + found + (found == 1 ? " event" : " events"));
        if (found != expected) {
            throw new IllegalStateException("the topic should hold " + expected);
        }
    }
}
