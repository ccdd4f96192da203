package dev.landed.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.landed.config.ConfigFile;
import dev.landed.simulator.Rows;
import dev.landed.simulator.Schedule;
import dev.landed.simulator.SimulatedRole;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReaderChecksTest extends DoctorFixture {
    private static final Rows ROWS = Rows.of("id").with(1);

    private SimulatedRole role;

    @BeforeEach
    void grant() {
        snowflake.create("shop.gold.orders").refresh(ROWS);
        snowflake.createPlainTable("shop.raw.customers").write(ROWS);
        role = snowflake.role("checker").grant("select", "shop.gold.orders").grantWarehouse("checks");
        reader = "{user: reader, role: checker, warehouse: checks}";
        checks("not-null: id, unique: id");
    }

    @Test
    void compilesEachCheckPrintsTheGrantsAndForecastsTheCreditsWithNoWarehouse() {
        Diagnosis diagnosis = examine();

        assertThat(diagnosis.healthy()).isTrue();
        assertThat(String.join("\n", TextReport.of(diagnosis)))
                .contains(
                        "Checks run as reader, in role CHECKER, on CHECKS.",
                        "SELECT ON DYNAMIC TABLE SHOP.GOLD.ORDERS",
                        "USAGE ON WAREHOUSE CHECKS",
                        "Compiled 2 checks of orders.",
                        "about 0.40 credits a day for 24 statements in 24 rounds");
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @Test
    void namesTheOneCheckThatDoesNotCompile() {
        checks("not-null: id, unique: idd");

        assertThat(onlyComplaint("data-check", Check.Status.FAILED).message())
                .contains("unique-idd of orders", "invalid identifier");
    }

    @Test
    void printsTheGrantThatACheckLacks() {
        checks("relationships: {column: id, to: shop.raw.customers, field: id}");

        assertThat(onlyComplaint("data-check", Check.Status.FAILED).fix())
                .contains(
                        "GRANT SELECT ON TABLE \"SHOP\".\"RAW\".\"CUSTOMERS\" TO ROLE \"CHECKER\";",
                        "GRANT SELECT ON FUTURE TABLES IN DATABASE \"SHOP\" TO ROLE \"CHECKER\";");
    }

    @Test
    void warnsOfAGrantThatDoesMoreThanRead() {
        role.grant("delete", "shop.raw.customers");

        assertThat(onlyComplaint("reader-grant", Check.Status.WARNING).message())
                .startsWith("DELETE ON TABLE SHOP.RAW.CUSTOMERS");
    }

    @Test
    void aWarehouseThatTheReaderMayNotUseFails() {
        reader = "{user: reader, role: checker, warehouse: big}";

        assertThat(onlyComplaint("reader", Check.Status.FAILED).fix())
                .containsExactly("GRANT USAGE ON WAREHOUSE big TO ROLE \"CHECKER\";");
    }

    @Test
    void theForecastOfWarehouseStatementsIsCloseToASimulatedDays(@TempDir Path directory) throws Exception {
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
            world.configure("""
                    poll: {mode: fixed, interval: 5m}
                    triggers:
                      paced: {tables: [db.s.fast], min-interval: 2h, checks: [not-null: id, unique: id, sql: 'SELECT * FROM {{ table }} WHERE id < 0']}
                      hourly: {tables: [db.s.slow], checks: [not-null: id]}
                      unchecked: {tables: [db.s.fast], min-interval: 6h, snapshot: true}""");
            Forecast forecast = Doctor.examine(
                            ConfigFile.open(directory.resolve("landed.yaml"), Map.of()), world.clock, notices::add)
                    .forecast();
            world.snowflake.journal().clear();

            world.run(Duration.ofDays(1), Duration.ofMinutes(5));

            long counted = world.snowflake.journal().usage().warehouseStatements();
            assertThat(forecast.warehouseStatementsPerDay()).isPositive().isCloseTo(counted, withinPercentage(25));
        }
    }

    @Test
    void aCheckOnTheInformationSchemaIsNotFailedForWhatExplainRefuses() {
        checks("{sql: 'SELECT * FROM shop.information_schema.columns WHERE comment IS NULL', snapshot: false}");

        assertThat(onlyComplaint("data-check", Check.Status.WARNING).message())
                .contains("EXPLAIN refuses the Information Schema");
    }

    private void checks(String list) {
        triggers = "orders: {tables: [shop.gold.orders], min-interval: 1h, checks: [" + list + "]}";
    }
}
