package dev.landed.simulator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShowTest extends OnAnAccount {
    @Test
    void listsTheDocumentedColumnsWithNoTimestampBeforeTheFirstRefresh() throws SQLException {
        SimulatedTable table = snowflake.create("db.s.orders");
        assertThat(client.rows(SHOW).get(0))
                .hasSize(31)
                .containsEntry("name", "ORDERS")
                .containsEntry("created_on", START)
                .containsEntry("rows", 0L)
                .containsEntry("scheduling_state", "ACTIVE")
                .containsEntry("data_timestamp", null);

        Instant exact = START.plusNanos(123_456_789);
        table.refresh(RefreshOutcome.inserted(7).at(exact));

        assertThat(client.rows(SHOW).get(0))
                .containsEntry("data_timestamp", exact)
                .containsEntry("rows", 7L);
        assertThat(snowflake.journal().usage()).isEqualTo(new Journal.Usage(1, 2, 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            IN ACCOUNT                                 | AXB A_B it's.odd A ZED
            in database db;                            | AXB A_B it's.odd A
            IN SCHEMA "DB".one -- a comment            | AXB A_B it's.odd
            IN db.two                                  | A
            LIKE 'a_b' IN ACCOUNT                      | AXB A_B
            LIKE 'a\\\\_b' IN ACCOUNT                  | A_B
            IN ACCOUNT STARTS WITH 'it''s'             | it's.odd
            IN ACCOUNT STARTS WITH 'it\\'\\x73'        | it's.odd
            IN ACCOUNT STARTS WITH 'a'                 | ``
            IN ACCOUNT STARTS WITH 'A' LIMIT 9 FROM '1'| ``
            IN SCHEMA db.one LIMIT 1 FROM 'AXB'        | A_B
            IN DATABASE db LIMIT 9 FROM 'A_B'          | it's.odd
            """)
    void filtersByEachClauseAndPagesByTheBareName(String clauses, String names) throws SQLException {
        Stream.of("db.one.a_b", "db.one.axb", "db.one.\"it's.odd\"", "db.two.a", "other.s.zed")
                .forEach(snowflake::create);
        snowflake.createPlainTable("db.one.plain");

        assertThat(client.column("name", "SHOW DYNAMIC TABLES " + clauses).stream()
                        .map(String::valueOf)
                        .collect(joining(" ")))
                .isEqualTo(names);
    }

    @Test
    void refusesMoreThanTenThousandRowsUnlessLimited() throws SQLException {
        IntStream.rangeClosed(0, 10_000).forEach(n -> snowflake.create("db.s.t" + (10_000 + n)));

        assertThat(client.codeOf(SHOW)).isEqualTo(90153);
        assertThat(client.codeOf(SHOW + " LIMIT 10001")).isEqualTo(1008);
        assertThat(client.rows(SHOW + " LIMIT 10000")).hasSize(10_000);
        assertThat(client.column("name", SHOW + " LIMIT 10000 FROM 'T19999'")).containsExactly("T20000");
        snowflake.enable(Quirk.SHOW_FROM_IS_INCLUSIVE);
        assertThat(client.column("name", SHOW + " LIMIT 10000 FROM 'T19999'")).containsExactly("T19999", "T20000");
    }

    @Test
    void listsSchemasAndForgetsADroppedOne() throws SQLException {
        snowflake.create("db.a.t");
        snowflake.createSchema("db.b");
        assertThat(client.column("name", "SHOW SCHEMAS IN DATABASE db"))
                .containsExactly("A", "B", "INFORMATION_SCHEMA");
        assertThat(client.column("name", "SHOW TERSE SCHEMAS IN DATABASE db LIMIT 1 FROM 'A'"))
                .containsExactly("B");

        snowflake.dropSchema("db.a");

        assertThat(client.codeOf("SHOW DYNAMIC TABLES IN SCHEMA db.a")).isEqualTo(2043);
        assertThat(client.rows(SHOW)).isEmpty();
    }

    @Test
    void reshapesItsColumnsAndSaysAnyText() throws SQLException {
        snowflake.create("db.s.t").alter("target_lag", "soon").alter("warehouse", null);
        snowflake.showColumns(usual -> List.of("TARGET_LAG", "novelty", "warehouse", "CREATED_ON"));

        assertThat(client.rows(SHOW))
                .hasToString("[{TARGET_LAG=soon, novelty=null, warehouse=null, CREATED_ON=" + START + "}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SHOW DYNAMIC TABLES IN SCHEMA db.nowhere                                              | 2043
            SHOW DYNAMIC TABLES IN SCHEMA db."s"                                                  | 2043
            SHOW DYNAMIC TABLES IN SCHEMA s                                                       | 90105
            SHOW DYNAMIC TABLES IN SCHEMA db.order                                                | 1003
            SHOW DYNAMIC TABLES IN SCHEMA db."ORDER"                                              | 0
            SHOW DYNAMIC TABLES IN ACCOUNT LIKE 't'                                               | 1003
            SHOW DYNAMIC TABLES LIKE 't\\'                                                        | 1003
            SHOW DYNAMIC TABLES; SHOW SCHEMAS                                                     | 1003
            TRUNCATE TABLE db.s.t                                                                 | 1003
            SELECT * FROM db.s.t                                                                  | 2741
            SELECT name FROM db.information_schema.dynamic_tables                                 | 2003
            SELECT last_completed_refresh FROM TABLE(db.information_schema.dynamic_tables())      | 904
            SELECT "name" FROM TABLE(db.information_schema.dynamic_tables())                      | 904
            SELECT name FROM TABLE(db.information_schema.dynamic_tables()) WHERE rows = 1         | 1003
            SELECT name FROM TABLE(information_schema.dynamic_tables())                           | 2004
            SELECT name FROM TABLE(nowhere.information_schema.dynamic_tables())                   | 2004
            SELECT name FROM TABLE(db.information_schema.dynamic_tables(NAME_PREFIX => 'DB.'))    | 1008
            SELECT name FROM TABLE(db.information_schema.dynamic_tables(RESULT_LIMIT => 10001))   | 1008
            SELECT name FROM TABLE(db.information_schema.dynamic_table_graph_history(NAME => 't'))| 1008
            SELECT no_such_function()                                                             | 2140
            """)
    void refusesWhatSnowflakeWould(String sql, int code) {
        snowflake.create("db.s.t");
        snowflake.createSchema("db.order");

        assertThat(client.codeOf(sql)).isEqualTo(code);
    }
}
