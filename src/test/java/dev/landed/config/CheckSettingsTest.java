package dev.landed.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.yaml.InvalidConfig;
import dev.landed.check.DataCheck;
import dev.landed.check.Expectation;
import dev.landed.snowflake.SnowflakeSettings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckSettingsTest {
    private static final String LOGIN = "snowflake: {account: a, user: u, role: own, token: t, reader: {%s}}\n";
    private static final String WITH_READER = LOGIN.formatted("warehouse: xs");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            max-row-drop: 20                                         | max-row-drop: must be a percentage
            max-row-drop: 101%                                       | max-row-drop: must be a percentage
            checks: [{name: x}]                                      | needs exactly one of not-null, unique
            checks: [{not-null: a, unique: a}]                       | but has 2
            checks: [{not-null: }]                                   | not-null: is required
            checks: [{unique: []}]                                   | unique: is empty
            checks: [{not-null: order id}]                           | is not a plain column name
            checks: [{not-null: '"id'}]                              | has a quote that is never closed
            checks: [{not-null: a, table: a.b.other}]                | is not one of this trigger's tables
            checks: [{not-null: a, name: x}, {unique: a, name: x}]   | is the name of another check
            checks: [{accepted-values: {column: a, values: []}}]     | values: is empty
            checks: [{relationships: {column: a, to: a.b.d}}]        | field: is required
            checks: [{sql: 'DELETE FROM {{ table }}'}]               | must be a SELECT
            checks: [{sql: 'SELECT 1; SELECT 2'}]                    | must be one statement
            checks: [{sql: 'SELECT 1 ->> SELECT 2'}]                 | must be one statement
            checks: [{sql: 'SELECT * FROM {{ tabel }}'}]             | neither table nor table DATABASE
            checks: [{sql: 'SELECT * FROM {{ table b.c }}'}]         | must have three parts
            checks: [{sql: 'SELECT * FROM {{ table a.b.d }}', where: x}] | does not use
            checks: [{sql: 'SELECT * FROM {{ table }}; ''x'''}]      | must be one statement
            checks: [{sql: 'SELECT * FROM a.b.c'}]                   | give this check snapshot: false
            checks: [{sql: 'SELECT * FROM a.b.c -- {{ table }}'}]    | give this check snapshot: false
            snapshot: false, checks: [{not-null: a, snapshot: true}] | cannot be true
            checks: [{sql: 'select count(*) from {{ table }} where a is null'}] | always gives one row
            checks: [{sql: '(SELECT IFF(MAX(a) > 9, 1, 0) FROM {{ table }}) -- having'}] | always gives one row
            checks: [{sql: 'WITH d AS (SELECT a FROM {{ table }} GROUP BY a) SELECT COUNT(*) FROM d'}] | always gives one row
            checks: [{not-null: a, where: '-- later'}]               | nothing but a comment
            checks: [{not-null: a, where: 'x) OR (y'}]               | parentheses that do not match
            checks: [{not-null: a, where: "x = 'open"}]              | never closed
            checks: [{not-null: a, where: 'x /* open'}]              | never closed
            """)
    void aMistakeGetsOneProblemThatNamesIt(String keys, String problem) {
        assertThat(new Yaml(folder).problems(WITH_READER + "triggers: {t: {tables: [a.b.c], " + keys + "}}"))
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    void severalTablesNeedATableAndChecksNeedAReader() {
        assertThat(new Yaml(folder).problems("triggers: {t: {tables: [a.b.c, a.b.d], checks: [not-null: id]}}"))
                .containsExactlyInAnyOrder(
                        "triggers.t.checks[0].table: is required, because the trigger has several tables",
                        "triggers.t.checks: need snowflake.reader, which names the warehouse that reads the rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            recheck: 1h      | 1
            min-interval: 1h | 0
            """)
    void checksAtEveryRefreshAreWarnedOf(String keys, int warnings) {
        String yaml = Yaml.with(WITH_READER + "triggers: {t: {tables: [a.b.c], checks: [not-null: id], " + keys + "}}");

        assertThat(new Yaml(folder).report(yaml).warnings())
                .hasSize(warnings)
                .allMatch(warning -> warning.message().contains("keep their warehouse awake"));
    }

    @Test
    void namesAreMadeUpAndKeptApart() {
        assertThat(Given.quality(
                                "checks: [not-null: id, {not-null: id, where: x}, {unique: [a, '\"B c\"']}, {unique: id, name: not-null-id-2}]")
                        .checks())
                .map(DataCheck::name)
                .containsExactly("not-null-id", "not-null-id-3", "unique-a-b_c", "not-null-id-2");
    }

    @Test
    void theReaderBorrowsWhatItDoesNotSay() throws InvalidConfig {
        SnowflakeSettings borrowed = reader("warehouse: xs");
        assertThat(List.of(borrowed.user(), borrowed.role(), borrowed.token().reveal()))
                .containsExactly("u", "own", "t");

        SnowflakeSettings own = reader("warehouse: xs, user: r, token: other");
        assertThat(Arrays.asList(own.user(), own.role(), own.token().reveal())).containsExactly("r", null, "other");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT COUNT(*) FROM {{ table }} HAVING COUNT(*) < 10",
                "SELECT a, COUNT(*) FROM {{ table }} GROUP BY ALL",
                "SELECT * FROM {{ table }} QUALIFY COUNT(*) OVER (PARTITION BY a) > 1",
                "SELECT * FROM {{ table }} WHERE a > (SELECT AVG(a) FROM {{ table }})",
                "WITH n AS (SELECT COUNT(*) AS n FROM {{ table }}) SELECT * FROM n WHERE n = 0",
                "SELECT COUNT(*) FROM {{ table }} EXCEPT SELECT COUNT(*) FROM {{ table a.b.d }}",
                "SELECT row_count(a), 'count(*)' FROM {{ table }} -- sum(a)"
            })
    void anAggregateThatCanGiveNoRowIsAccepted(String sql) {
        assertThat(Given.quality("checks: [sql: \"" + sql + "\"]")
                        .checks()
                        .get(0)
                        .expectation())
                .isEqualTo(new Expectation.NoRows(sql));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            checks: [{sql: 'SELECT * FROM a.b.c', snapshot: false}]                      | 0
            checks: [{sql: 'SELECT * FROM a.b.c'}], snapshot: false                      | 0
            checks: [{sql: 'SELECT * FROM {{ table }} JOIN {{ table a.b.d }} USING (x)'}] | 0
            checks: [{sql: 'SELECT * FROM {{ table }} JOIN a.b."d" USING (x)'}]          | 1
            """)
    void onlyALiveReadThatWasNotAskedForIsWarnedOf(String keys, int warnings) {
        ConfigReport report = new Yaml(folder)
                .report(Yaml.with(WITH_READER + "triggers: {t: {tables: [a.b.c], min-interval: 1h, " + keys + "}}"));

        assertThat(report.problems()).isEmpty();
        assertThat(report.warnings())
                .hasSize(warnings)
                .allMatch(warning -> warning.message().contains("reads it live"));
    }

    /** Stored rounds carry a hash of this text. */
    @Test
    void aChecksTextChangesOnlyWithItsOwnSnapshot() {
        String sql = "checks: [{sql: 'SELECT * FROM {{ table }};', where: x%s}]";
        String stored =
                "[DataCheck[name=sql, table=A.B.C, expectation=NoRows[sql=SELECT * FROM {{ table }}], where=x, maxFailures=0, blocking=true]]";

        assertThat(Given.quality(sql.formatted("")).checks()).hasToString(stored);
        assertThat(Given.quality(sql.formatted(", snapshot: false")).checks()).doesNotHaveToString(stored);
    }

    private SnowflakeSettings reader(String keys) throws InvalidConfig {
        return new Yaml(folder).load(LOGIN.formatted(keys)).snowflake().reader().login();
    }
}
