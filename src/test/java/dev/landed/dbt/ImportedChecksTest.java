package dev.landed.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.check.DataCheck;
import dev.landed.check.Expectation;
import dev.landed.config.Config;
import dev.landed.config.Given;
import dev.landed.snowflake.TableName;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On the manifest that real dbt wrote for the shop project. */
class ImportedChecksTest {
    private static final Path SHOP = Path.of("src/test/resources/dbt/manifest.json");
    private static final TableName CUSTOMERS = TableName.parse("analytics.marts.customer_lifetime_value");

    @Test
    void theFourGenericTestsBecomeChecksWithTheirSeverityAndWhere() throws ImportFailure {
        Config config = Given.config("""
                snowflake: {account: a, user: u, token: t, reader: {warehouse: xs}}
                subscribers: {console: {stdout: {}}}
                """ + DbtImport.of(SHOP, false, true).yaml());

        assertThat(config.trigger("executive-dashboard").orElseThrow().quality().checks())
                .containsExactly(
                        new DataCheck(
                                "accepted_values_customer_value__Plan_Name___free__it_s_pro",
                                CUSTOMERS,
                                new Expectation.AcceptedValues("Plan Name", List.of("free", "it's pro")),
                                null,
                                0,
                                false),
                        new DataCheck(
                                "not_null_customer_value_id",
                                CUSTOMERS,
                                new Expectation.NotNull(List.of("ID")),
                                null,
                                0,
                                true),
                        new DataCheck(
                                "relationships_customer_value_referrer__id__ref_customer_value_",
                                CUSTOMERS,
                                new Expectation.Relationships("REFERRER", CUSTOMERS, "ID"),
                                null,
                                0,
                                true),
                        new DataCheck(
                                "unique_customer_value_id",
                                CUSTOMERS,
                                new Expectation.Unique(List.of("ID")),
                                "day > '2026-01-01'",
                                10,
                                true),
                        new DataCheck(
                                "source_relationships_raw_rates_currency__currency__ref_countries_",
                                TableName.parse("analytics.raw.\"FxRates\""),
                                new Expectation.Relationships(
                                        "CURRENCY", TableName.parse("analytics.marts.countries"), "CURRENCY"),
                                null,
                                0,
                                true));
        assertThat(config.trigger("churn-retrain").orElseThrow().quality().checks())
                .isEmpty();
    }

    @Test
    void everyOtherTestIsListedWithItsReason() throws ImportFailure {
        assertThat(DbtImport.of(SHOP, false, true).notes())
                .filteredOn(note -> note.startsWith("test."))
                .map(note -> note.replaceAll("^test.shop.|(\\.\\p{XDigit}{10})? is left out, because", ""))
                .containsExactly(
                        "no_free_lunch it is written as SQL. Add it as a sql check under meta.landed.checks",
                        "not_null_customer_value_referrer it has its own limit or fail_calc",
                        "not_null_live_events_id no trigger watches model.shop.live_events",
                        "positive_customer_value_id positive is not one of dbt's own four generic tests",
                        "unique_customer_value_id_day its column_name is not the name of one column");
    }
}
