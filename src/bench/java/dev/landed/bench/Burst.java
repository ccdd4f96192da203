package dev.landed.bench;

import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Postgres;
import dev.landed.testing.StoreReader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** 10,000 subjects advance at once: from the first statement that can see it until a consumer has every event. */
final class Burst {
    private static final int TABLES = 10_000;
    private static final int ROUNDS = 5;
    private static final int CLIENTS = 50;

    private Burst() {}

    static void measure(Rig rig) throws Exception {
        String file = "jdbc:sqlite:" + rig.directory().resolve("SQLite/landed.db") + "?synchronous=FULL";
        measure(rig, "SQLite", "", file);
        try (Postgres postgres = Rig.durablePostgres()) {
            Postgres.Database database = postgres.newDatabase();
            measure(rig, "PostgreSQL", database.yaml(), database.url());
            long takeovers = StoreReader.of(database).term() - LandedContender.TERMS_OF_ONE_LEADER;
            Report.row("Takeovers by a standby during those bursts", Long.toString(takeovers), "");
            Report.atMost("Takeovers under load", takeovers, 0, "");
        }
    }

    private static void measure(Rig rig, String store, String storeSettings, String storeUrl) throws Exception {
        String settings = LandedContender.EVERY_TABLE + "poll: {interval: 4s, mode: fixed}\n" + storeSettings;
        try (Simulator snowflake = Simulator.start()) {
            List<SimulatedTable> tables = Rig.fill(snowflake, TABLES);
            double alone;
            double withClients;
            double answers;
            try (var landed = new LandedContender(rig, snowflake, store, settings);
                    DaemonProcess standby = landed.anotherReplica()) {
                landed.awaitEvents(TABLES);
                if (!storeSettings.isEmpty()) {
                    standby.start();
                }
                alone = rounds(snowflake, tables, landed);
                try (var clients = new LoopingClients(landed.daemon(), CLIENTS)) {
                    withClients = rounds(snowflake, tables, landed);
                    answers = clients.answersPerSecond();
                }
            }
            double read = Bare.read(snowflake, TABLES).elapsed();
            double producer = Bare.producer(storeUrl, rig.broker().bootstrapServers(), store)
                    .elapsed();
            double inserts = Bare.inserts(storeUrl).elapsed();
            double bookkeeping = Bare.bookkeeping(storeUrl).elapsed();
            double bare = read + inserts + producer;
            double overBare = alone / bare;
            Report.row(
                    "10,000 events at once, on " + store,
                    Report.text("%.2f s", alone),
                    Report.text(
                            "%.2f times a bare read (%.2f s), inserts (%.2f s) and producer (%.2f s)",
                            overBare, read, inserts, producer));
            Report.row(
                    "Its bookkeeping, bare",
                    Report.text("%.2f s", bookkeeping),
                    Report.text(
                            "That alone makes the bare parts %.2f times as long. The burst is %.2f times all four",
                            (bare + bookkeeping) / bare, alone / (bare + bookkeeping)));
            Report.row(
                    "The burst with 50 API clients looping",
                    Report.text("%.2f s", withClients),
                    Report.text(
                            "%.2f times the burst alone. They got %.0f answers a second",
                            withClients / alone, answers));
            Report.atMost("The burst over its bare parts", overBare, 1.7, "times");
            Report.atMost("The burst with clients over the burst alone", withClients / alone, 2, "times");
        }
    }

    /** The median, in seconds. */
    private static double rounds(Simulator snowflake, List<SimulatedTable> tables, LandedContender landed) {
        List<Duration> times = new ArrayList<>();
        Duration cpu = landed.usage().cpu();
        for (int round = 1; round <= ROUNDS; round++) {
            int before = landed.arrivals().size();
            awaitEndOfRead(snowflake);
            snowflake.atomically(() -> tables.forEach(SimulatedTable::refresh));
            Instant committed = Instant.now();
            Instant arrived = landed.awaitEvents(before + TABLES);
            times.add(Duration.between(
                    Rig.statementsSince(snowflake, committed).get(0).at(), arrived));
        }
        Report.line(
                "- Rounds of %s ms, and %d ms of the daemon's CPU in all",
                times.stream().map(Duration::toMillis).toList(),
                landed.usage().cpu().minus(cpu).toMillis());
        return new Samples(times).percentile(50);
    }

    /** A read of two schemas that straddled the commit would find half of it, and leave the rest for an interval. */
    private static void awaitEndOfRead(Simulator snowflake) {
        Instant now = Instant.now();
        Rig.await(
                "a read of the last schema",
                () -> Rig.statementsSince(snowflake, now).stream()
                        .anyMatch(statement -> statement.sql().contains("S1")));
    }
}
