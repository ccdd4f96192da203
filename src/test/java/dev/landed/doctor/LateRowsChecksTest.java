package dev.landed.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.landed.config.ConfigFile;
import dev.landed.simulator.Journal;
import dev.landed.simulator.Rows;
import dev.landed.simulator.Schedule;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LateRowsChecksTest extends DoctorFixture {
    private static final Rows ROWS =
            Rows.of("id", "day DATE", "loaded_at TIMESTAMP_NTZ").with(1, "2026-05-06", null);

    private final SimulatedTable orders = snowflake.create("shop.gold.orders");

    @BeforeEach
    void grant() {
        orders.refresh(ROWS);
        snowflake.role("checker").grant("select", "shop.gold.orders").grantWarehouse("checks");
        reader = "{user: reader, role: checker, warehouse: checks}";
        lateRows("00:00", "column: day, ignore: [loaded_at]");
    }

    @Test
    void itCompilesTheStatementWithNoWarehouse() {
        assertThat(complaints()).isEmpty();
        assertThat(String.join("\n", TextReport.of(examine())))
                .contains(
                        "Compiled the look for late rows of orders, over 30 intervals of 1 table.",
                        "for 1 statement in 1 round");
        assertThat(snowflake.journal().statements()).anyMatch(one -> one.sql().matches("(?s)EXPLAIN .*HASH_AGG.*"));
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            00:00 | column: days                    | FAILED  | has no column DAYS. Did you mean DAY?
            00:00 | column: id                      | FAILED  | has the type NUMBER
            00:00 | column: day, ignore: [loadedat] | WARNING | ignores LOADEDAT, which none of its tables has. Did you mean LOADED_AT?
            02:00 | column: day                     | WARNING | do not all start at midnight
            """)
    void itNamesAColumnThatDoesNotFit(String cutoff, String keys, Check.Status status, String message) {
        lateRows(cutoff, keys);

        assertThat(onlyComplaint("late-rows", status).message()).contains(message);
    }

    @Test
    void aGeographyMustBeIgnored() {
        orders.refresh(Rows.of("day DATE", "loaded_at TIMESTAMP_NTZ", "area GEOGRAPHY"));
        assertThat(onlyComplaint("late-rows", Check.Status.FAILED).message())
                .contains("AREA", "Add it to late-rows.ignore");

        lateRows("00:00", "column: day, ignore: [area]");
        assertThat(complaints()).isEmpty();
    }

    @Test
    void itPrintsTheGrantThatIsMissing() {
        orders.replace().refresh(ROWS);

        assertThat(onlyComplaint("late-rows", Check.Status.FAILED).fix())
                .contains("GRANT SELECT ON DYNAMIC TABLE \"SHOP\".\"GOLD\".\"ORDERS\" TO ROLE \"CHECKER\";");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tables: [db.s.fast, db.s.slow], cutoff: '00:00', late-rows: {column: day}",
                "tables: db.s.fast, cutoff: '00:00', checks: [not-null: id], late-rows: {column: day, every: 5h}",
                "tables: db.s.slow, cutoff: '00:00', late-rows: {column: day, every: 1m}",
                "tables: db.s.fast, cutoff: '0 * * * *', min-interval: 6h, late-rows: {column: day}",
                "tables: db.s.fast, cutoff: '0 * * * *', window: 22:00-06:00, late-rows: {column: day, every: 4h}"
            })
    void theForecastIsCloseToTwoSimulatedDays(String keys, @TempDir Path directory) throws Exception {
        try (World world = new World(directory)) {
            world.snowflake
                    .create("db.s.fast")
                    .schedule(Schedule.every(Duration.ofSeconds(48)))
                    .refresh(ROWS);
            world.snowflake
                    .create("db.s.slow")
                    .alter("target_lag", "1 hour")
                    .schedule(Schedule.every(Duration.ofSeconds(3072)))
                    .refresh(ROWS);
            world.configure("poll: {mode: fixed, interval: 20m}\ntriggers: {t: {" + keys + "}}");
            Forecast forecast = Doctor.examine(
                            ConfigFile.open(directory.resolve("landed.yaml"), Map.of()), world.clock, notices::add)
                    .forecast();
            world.snowflake.journal().clear();
            int before = world.landed().size();

            world.run(Duration.ofDays(2), Duration.ofMinutes(10));

            Journal.Usage counted = world.snowflake.journal().usage();

            assertThat(2 * forecast.warehouseStatementsPerDay())
                    .isPositive()
                    .isCloseTo(counted.warehouseStatements(), withinPercentage(25));
            assertThat(2 * forecast.statementsPerDay()).isCloseTo(counted.statements(), withinPercentage(25));
            // Intervals that wait for the window have yet to get their events.
            assertThat(2 * forecast.eventsPerDay())
                    .isCloseTo(world.landed().size() - before, withinPercentage(keys.contains("window") ? 50 : 25));
        }
    }

    private void lateRows(String cutoff, String keys) {
        triggers = "orders: {tables: shop.gold.orders, cutoff: '" + cutoff + "', late-rows: {" + keys + "}}";
    }
}
