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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On manifests that real dbt wrote. */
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

    @ParameterizedTest
    @ValueSource(strings = {"quirks.json", "quirks-dbt2.json"})
    void aTestThatIsImportedMeansWhatItDoesInDbt(String manifest) throws ImportFailure {
        Config config = Given.config(
                """
                snowflake: {account: a, user: u, token: t, reader: {warehouse: xs}}
                subscribers: {console: {stdout: {}}}
                """ + DbtImport.of(SHOP.resolveSibling(manifest), false, true).yaml());

        assertThat(config.trigger("traffic").orElseThrow().quality().checks())
                .map(DataCheck::expectation)
                .containsExactlyInAnyOrder(
                        new Expectation.NotNull(List.of("COMMON_CALENDAR_KEY")),
                        new Expectation.AcceptedValues("PAID", List.of("True", "False")),
                        new Expectation.AcceptedValues("ACTIVE", List.of("true", "false")),
                        new Expectation.AcceptedValues("CHANNEL", List.of("web", "app")));
    }

    @ParameterizedTest
    @CsvSource({"quirks.json, 4", "quirks-dbt2.json, 3"})
    void aMacroOfTheProjectsOwnIsNoted(String manifest, int notes) throws ImportFailure {
        assertThat(DbtImport.of(SHOP.resolveSibling(manifest), false, true).notes())
                .hasSize(notes)
                .anyMatch(note -> note.matches("test.quirks.recent_id.*goes through macro.quirks.get_where_subquery.*"))
                .anyMatch(note -> note.matches(
                        "test.quirks.unique_visits_id.*macro.quirks.snowflake__test_unique takes the place.*"))
                .anyMatch(note -> note.startsWith("macro.quirks.get_where_subquery is not applied"));
    }

    @Test
    void aTestThatRefersToADisabledModelIsNoted() throws ImportFailure {
        assertThat(DbtImport.of(SHOP.resolveSibling("quirks.json"), false, true).notes())
                .anyMatch(note -> note.matches("test.quirks.to_retired.*dbt has disabled it.*"));
    }
}
