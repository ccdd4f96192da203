package dev.landed.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.simulator.Schedule;
import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import dev.landed.testing.DaemonProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jdbi.v3.core.Jdbi;

/**
 * 50,000 one-minute tables that never change, under {@code fire-on: change}, through three hourly rounds of history. The
 * simulator's clock leaps an hour at a time. The daemon's cannot, so its trigger is paused between rounds.
 */
final class HistoryLoad {
    private static final int TABLES = Integer.getInteger("history.tables", 50_000);
    private static final int HOURS = 3;
    private static final Duration TICK = Duration.ofSeconds(48);
    private static final int TICKS_PER_HOUR = 75;
    private static final Map<String, String> TRIGGER = Map.of("kind", "trigger", "name", "all");
    private static final String CONFIGURATION = """
            snowflake: {account: bench, user: history, token: any, warehouse: xs, url: '%s'}
            poll: {history-interval: %s}
            triggers: {all: {each: 'bench.*.*', fire-on: change}}
            subscribers: {console: {stdout: {}}}
            """;

    private HistoryLoad() {}

    static void measure(Rig rig) throws Exception {
        var now = new AtomicReference<>(Instant.now());
        try (Simulator snowflake = Simulator.start(now::get);
                DaemonProcess daemon = Rig.daemon(
                        rig.directory().resolve("history"), CONFIGURATION.formatted(snowflake.url(), "1s"))) {
            snowflake.keepHistory(TABLES * (TICKS_PER_HOUR + 10));
            List<SimulatedTable> tables = Rig.fill(snowflake, TABLES);
            tables.forEach(table -> table.schedule(Schedule.every(TICK).noData(1)));
            Api api = new Api(daemon.start());
            awaitEveryTable(daemon, "deliveries WHERE status = ?", "delivered");
            api.post("pause", TRIGGER);
            long statements = 0;
            for (int hour = 1; hour <= HOURS; hour++) {
                now.updateAndGet(time -> time.plus(Duration.ofHours(1)));
                Instant newest = tables.get(0).dataTimestamp().orElseThrow();
                awaitEveryTable(daemon, "sightings WHERE version LIKE ?", "%/" + newest);
                snowflake.journal().clear();
                api.post("resume", TRIGGER);
                Rig.await("a round", () -> snowflake.journal().usage().warehouseStatements() > 0);
                api.post("pause", TRIGGER);
                awaitEveryTable(
                        daemon, "cursors WHERE sequence = 1 AND marks LIKE ?", "%\"newest_row\":\"" + newest + "%");
                statements = snowflake.journal().usage().warehouseStatements();
                Report.line(
                        "- Hour %d: %d statements, %.0f MB at peak",
                        hour, statements, Usage.of(daemon.pid()).peakMegabytes());
            }
            double peak = Usage.of(daemon.pid()).peakMegabytes();
            long rows = (long) TABLES * TICKS_PER_HOUR * HOURS;
            double twice = 100.0 * (snowflake.historyRowsServed() - rows) / rows;
            daemon.stop();
            double forecast = forecast(daemon.configure(CONFIGURATION.formatted(snowflake.url(), "1h")));

            Report.row(
                    Report.text("Peak memory at %,d tables with hourly history", TABLES),
                    Report.text("%.0f MB", peak),
                    Report.text("%,d rows in 3 rounds, of which %.1f%% were read twice", rows, twice));
            Report.row(
                    "Statements in such a round",
                    Long.toString(statements),
                    Report.text("`doctor` forecasts %.0f", forecast));
            Report.atMost("Peak memory with history", peak, 450, "MB");
            Report.atMost("Rows read twice", twice, 20, "%");
            Report.atMost("The forecast's error", 100 * Math.abs(forecast - statements) / statements, 25, "%");
        }
    }

    private static double forecast(DaemonProcess daemon) {
        JsonNode forecast = Api.json(daemon.run("doctor", "--json").stdout()).get("forecast");
        return forecast.get("warehouse_statements_per_day").asDouble()
                / forecast.get("history_rounds_per_day").asDouble();
    }

    private static void awaitEveryTable(DaemonProcess daemon, String rows, String value) {
        Jdbi store = Jdbi.create("jdbc:sqlite:file:" + daemon.directory().resolve("landed.db") + "?mode=ro");
        daemon.await(rows)
                .pollInterval(Duration.ofSeconds(1))
                .atMost(Duration.ofMinutes(10))
                .until(() -> store.withHandle(handle -> handle.select("SELECT count(*) FROM " + rows, value)
                                .mapTo(int.class)
                                .one())
                        == TABLES);
    }
}
