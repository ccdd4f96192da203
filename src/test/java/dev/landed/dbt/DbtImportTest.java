package dev.landed.dbt;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.base.yaml.InvalidConfig;
import dev.landed.config.ConfigFile;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbtImportTest {
    private static final Path SHOP = Path.of("src/test/resources/dbt/manifest.json");
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @Test
    void anExposureWatchesTheNearestTablesBehindIt() throws Exception {
        DbtImport imported = DbtImport.of(SHOP, false, false);

        assertThat(imported.yaml()).endsWith("""
                triggers:
                  churn-retrain:
                    tables:
                      - name: ANALYTICS.MARTS.DIM_PRODUCTS
                        signal: commit
                      - name: ANALYTICS.MARTS.FCT_EVENTS
                        signal: commit
                      - name: ANALYTICS.MARTS.SESSIONS
                        max-age: 5m
                        min-rows: 1
                    settle: 5m
                    min-interval: 6h
                    labels:
                      team: growth
                  executive-dashboard:
                    tables:
                      - name: ANALYTICS.MARTS.COUNTRIES
                        signal: commit
                      - ANALYTICS.MARTS.CUSTOMER_LIFETIME_VALUE
                      - ANALYTICS.MARTS_FINANCE."Daily Revenue"
                      - name: ANALYTICS.RAW."FxRates"
                        signal: refresh
                """);
        assertThat(included(imported)).hasSize(2);
        assertThat(imported.notes())
                .anyMatch(note -> note.startsWith("exposure.shop.churn_model reads source.shop.raw.clicks"))
                .contains("exposure.shop.raw_audit has no table to watch, so it gets no trigger");
    }

    @Test
    void perTableGivesEachEnabledDynamicTableItsOwnRule() throws Exception {
        assertThat(included(DbtImport.of(SHOP, true, false)))
                .extracting(Trigger::name, trigger -> trigger.policy().fireOn())
                .containsExactly(
                        tuple("customer-value", Policy.FireOn.REFRESH),
                        tuple("daily-revenue", Policy.FireOn.REFRESH),
                        tuple("sessions", Policy.FireOn.CHANGE));
    }

    @Test
    void oddNamesAndLabelsReachTheDaemonAsText() throws Exception {
        List<String> odd =
                List.of("${HOME}", "$${x", "a: b # c", "null", "<<", "it's \"x\"", "a\nb", "a\u0007\u0085b", "🚀", "*");
        for (String text : odd) {
            TableName name = new TableName("DB", "S", text);
            Path manifest = edited(nodes -> {
                sessions(nodes).put("relation_name", name.toString());
                sessions(nodes).withObject("/config/meta/landed/labels").put("note", text);
            });

            Trigger trigger = included(DbtImport.of(manifest, true, false)).get(2);

            assertThat(trigger.inputs().get(0).name()).isEqualTo(name);
            assertThat(trigger.labels()).containsExactly(Map.entry("note", text));
        }
    }

    @Test
    void anyResourceNameBecomesALegalTriggerName() throws Exception {
        Path manifest = edited(nodes -> {
            sessions(nodes).put("name", "_Sessions").put("version", 2);
            nodes.withObject("/model.shop.customer_value").put("name", "tables");
            nodes.withObject("/model.shop.daily_revenue").put("name", "x".repeat(100));
        });

        assertThat(included(DbtImport.of(manifest, true, false)).stream()
                        .map(Trigger::name)
                        .collect(joining(" ")))
                .matches("dbt-tables sessions-v2 x{54}-[0-9a-f]{8}");
    }

    @Test
    void numbersAsPythonWritesThemAreRead() throws Exception {
        String text = Files.readString(SHOP)
                .replace("\"min_rows\":1", "\"min_rows\":1e3")
                .replace("\"env\":{}", "\"env\":NaN");

        DbtImport imported = DbtImport.of(Files.writeString(folder.resolve("manifest.json"), text), true, false);

        assertThat(text).contains("NaN");
        assertThat(included(imported).get(2).inputs().get(0).minRows()).isEqualTo(1000);
    }

    @Test
    void aSemanticViewIsWalkedThroughLikeAnyView() throws Exception {
        Path manifest = edited(nodes -> overview(nodes).put("materialized", "semantic_view"));

        assertThat(DbtImport.of(manifest, false, false)).isEqualTo(DbtImport.of(SHOP, false, false));
    }

    @Test
    void anUnknownMaterializationGetsANoteUntilItsSignalIsSet() throws Exception {
        Consumer<ObjectNode> custom = nodes -> overview(nodes).put("materialized", "insert_by_period");
        DbtImport guessed = DbtImport.of(edited(custom), false, false);
        DbtImport confirmed = DbtImport.of(
                edited(custom.andThen(
                        nodes -> overview(nodes).withObject("/meta/landed").put("signal", "commit"))),
                false,
                false);

        assertThat(guessed.yaml())
                .contains("REVENUE_OVERVIEW\n        signal: commit")
                .isEqualTo(confirmed.yaml());
        assertThat(guessed.notes())
                .anyMatch(note -> note.contains("revenue_overview, whose materialization 'insert_by_period'"));
        assertThat(confirmed.notes()).noneMatch(note -> note.contains("materialization"));
    }

    @Test
    void aCycleOfViewsEnds() throws Exception {
        Path manifest = edited(nodes -> nodes.withArray("/model.shop.revenue_by_country/depends_on/nodes")
                .add("model.shop.revenue_overview"));

        assertThat(DbtImport.of(manifest, false, false)).isEqualTo(DbtImport.of(SHOP, false, false));
    }

    @Test
    void everyBadSettingIsReportedWithItsResource() throws Exception {
        Path manifest = edited(nodes -> {
            sessions(nodes)
                    .withObject("/config/meta/landed")
                    .put("max_age", "soon")
                    .put("min_intervall", "1h");
            nodes.withObject("/model.shop.daily_revenue/config/meta/landed").put("name", "customer-value");
        });

        assertThatThrownBy(() -> DbtImport.of(manifest, true, false))
                .hasMessageContainingAll(
                        "model.shop.sessions: meta.landed.min_intervall is not a known key. Did you mean min-interval?",
                        "model.shop.sessions: sessions.tables[0].max-age: 'soon' is not a duration",
                        "model.shop.daily_revenue: its trigger would be named customer-value");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                   | it is empty
            name: shop                                                           | is not JSON at line 1
            []                                                                   | it is not a JSON object
            {"nodes": {"model.a": {"name": "cut                                  | ends in the middle
            {"nodes": {}}                                                        | has no metadata.dbt_schema_version
            {"metadata": {"dbt_schema_version": "/dbt/catalog/v1"}, "nodes": {}} | it is dbt's catalog file
            {"metadata": {"dbt_schema_version": "/dbt/manifest/v12"}}            | it has no nodes
            {"metadata": {"dbt_schema_version": "/dbt/manifest/v12"}, "nodes": {}} | has no exposures. Add --per-table
            {"metadata": {"dbt_schema_version": "/dbt/manifest/v12", "adapter_type": "duckdb"}, "nodes": {}} | was made for "duckdb"
            """)
    void aFileThatGivesNoTriggersIsExplained(String text, String cause) throws Exception {
        Path file = Files.writeString(folder.resolve("manifest.json"), text);

        assertThatThrownBy(() -> DbtImport.of(file, false, false))
                .isInstanceOf(ImportFailure.class)
                .hasMessageContaining(cause);
    }

    @Test
    void severalPlainTablesSettleForFiveMinutesUnlessTheProjectSaysHowLong() throws Exception {
        var triggers =
                DbtImport.of(SHOP.resolveSibling("quirks.json"), false, false).triggers();

        assertThat(triggers.get("traffic")).containsEntry("settle", "5m");
        assertThat(triggers.get("traffic-at-leisure")).containsEntry("settle", "1h");
        assertThat(triggers.get("visits-alone")).doesNotContainKey("settle");
    }

    private static ObjectNode sessions(ObjectNode nodes) {
        return nodes.withObject("/model.shop.sessions");
    }

    private static ObjectNode overview(ObjectNode nodes) {
        return nodes.withObject("/model.shop.revenue_overview/config");
    }

    private Path edited(Consumer<ObjectNode> edit) throws IOException {
        JsonNode manifest = JSON.readTree(SHOP.toFile());
        edit.accept(manifest.withObject("/nodes"));
        return Files.write(folder.resolve("manifest.json"), JSON.writeValueAsBytes(manifest));
    }

    private List<Trigger> included(DbtImport imported) throws IOException, InvalidConfig {
        Files.writeString(folder.resolve("dbt.yaml"), imported.yaml());
        Path main = Files.writeString(folder.resolve("landed.yaml"), """
                snowflake: {account: a, user: u, token: t, warehouse: xs}
                subscribers: {console: {stdout: {}}}
                include: [dbt.yaml]
                """);
        return ConfigFile.open(main, Map.of()).config().triggers();
    }
}
