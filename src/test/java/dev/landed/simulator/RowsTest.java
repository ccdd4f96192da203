package dev.landed.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest extends OnAnAccount {
    private static final Rows GOOD = Rows.of("id", "status").with(1, "new").with(2, "paid");
    private static final Rows BAD = GOOD.with(null, "it's \\ odd").with(2, "paid");
    private static final String COUNT = "SELECT COUNT(*) AS n FROM db.s.orders";

    private final SimulatedTable orders = snowflake.create("db.s.orders");

    @Test
    void aReadingOfTheClockKeepsItsRowsThoughTheClockStandsStill() throws SQLException {
        orders.refresh(GOOD);
        String first = atNow();
        orders.refresh(BAD);
        String second = atNow();
        orders.refresh(Rows.of("id", "status", "added"));
        orders.refresh();

        assertThat(client.column("N", COUNT + first)).containsExactly(2L);
        assertThat(client.column("N", COUNT + second)).containsExactly(4L);
        assertThat(client.column("N", COUNT)).containsExactly(0L);
        assertThat(client.column("rows", SHOW)).containsExactly(0L);
        assertThat(client.rows("SELECT * FROM db.s.orders" + first + " ORDER BY id LIMIT 1"))
                .hasToString("[{ID=1, STATUS=new, ADDED=null}]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void timeTravelFollowsTheCommitOrTheDataTimestamp(boolean byDataTimestamp) throws SQLException {
        if (byDataTimestamp) {
            snowflake.enable(Quirk.TIME_TRAVEL_FOLLOWS_DATA_TIMESTAMP);
        }
        orders.refresh(GOOD);
        pass(Duration.ofMinutes(1));
        orders.refresh(RefreshOutcome.holding(BAD).taking(Duration.ofSeconds(10)));
        pass(Duration.ofSeconds(5));
        String duringTheRefresh = atNow();
        assertThat(client.column("N", COUNT + duringTheRefresh)).containsExactly(2L);

        pass(Duration.ofSeconds(5));

        assertThat(client.column("N", COUNT + duringTheRefresh)).containsExactly(byDataTimestamp ? 4L : 2L);
        assertThat(client.column("N", COUNT + " AT(TIMESTAMP => '2026-05-07 10:01:10')"))
                .containsExactly(4L);
    }

    @Test
    void timeTravelEndsAtRetentionAReplaceAndThePresent() throws SQLException {
        orders.refresh(GOOD);
        String old = atNow();
        assertThat(client.codeOf(COUNT + " AT(TIMESTAMP => '2026-05-08'::TIMESTAMP_TZ)"))
                .isEqualTo(708);
        pass(Duration.ofHours(23));
        assertThat(client.codeOf(COUNT + old)).isZero();
        pass(Duration.ofHours(2));
        assertThat(client.codeOf(COUNT + old)).isEqualTo(707);

        String beforeTheReplace = atNow();
        orders.replace().refresh(GOOD);
        assertThat(client.codeOf(COUNT + beforeTheReplace)).isEqualTo(707);
        assertThat(client.codeOf(COUNT + atNow())).isZero();

        orders.retain(Duration.ZERO);
        assertThat(client.codeOf(COUNT + atNow())).isEqualTo(707);
    }

    @Test
    void runsTheShapesOfDataChecks() throws SQLException {
        orders.refresh(BAD);
        snowflake
                .createPlainTable("db.s.\"known ids\"")
                .write(Rows.of("value", "\"seen at\"").with(1, START));
        snowflake.createView("db.s.known", "db.s.\"known ids\"");

        assertThat(client.rows("""
                WITH twice AS (SELECT id FROM db.s.orders%1$s WHERE id IS NOT NULL GROUP BY id HAVING COUNT(*) > 1)
                SELECT COUNT_IF(orders.id IS NULL) AS nulls, -- a comment
                    (SELECT COUNT(*) FROM twice) AS duplicates,
                    SUM(IFF(status || '' = 'it\\'s \\\\ odd', 1, 0)) AS odd,
                    (SELECT COUNT(*) FROM "DB"."S"."ORDERS"%1$s o LEFT JOIN db.s.known k ON o.id = k.value
                        WHERE o.id IS NOT NULL AND k.value IS NULL) AS orphans,
                    (SELECT MAX("seen at") FROM db.s.orders, db.s."known ids" WHERE "seen at" <= CURRENT_TIMESTAMP()) AS seen
                FROM db.s.orders%1$s;""".formatted(atNow())))
                .hasToString("[{NULLS=1, DUPLICATES=1, ODD=1, ORPHANS=2, SEEN=" + START + "}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT nope FROM db.s.orders                             | 904
            SELECT * FROM db.s.nope                                  | 2003
            SELECT * FROM nope                                       | 2003
            SELECT nope(id) FROM db.s.orders                         | 2140
            SELECT * FROM db.s.orders WHERE                          | 1003
            SELECT id / 0 FROM db.s.orders                           | 100051
            SELECT status::NUMBER FROM db.s.orders                   | 100038
            SELECT 1 FROM db.s.orders; DELETE FROM db.s.orders       | 8
            TRUNCATE TABLE db.s.orders                               | 1003
            SELECT * FROM db.s.rowless                               | 2
            """)
    void refusesWithSnowflakesCodes(String sql, int code) {
        orders.refresh(GOOD);
        snowflake.create("db.s.rowless").refresh();

        assertThat(client.codeOf(sql)).isEqualTo(code);
    }

    @Test
    void aQueryCannotReadFiles(@TempDir Path folder) throws IOException {
        orders.refresh(GOOD);
        Path file = Files.writeString(folder.resolve("private.txt"), "private");

        assertThat(client.codeOf("SELECT FILE_READ('" + file + "') FROM db.s.orders"))
                .isEqualTo(3001);
    }

    @Test
    void onlyRunningAQueryCountsAsAWarehouseStatement() throws SQLException {
        orders.refresh(GOOD);
        atNow();
        client.rows("EXPLAIN USING TEXT " + COUNT);
        try (var statement = client.connection().prepareStatement(COUNT)) {
            assertThat(statement.getMetaData().getColumnLabel(1)).isEqualTo("N");
        }
        assertThat(client.codeOf("EXPLAIN SELECT nope FROM db.s.orders")).isEqualTo(904);
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();

        client.rows(COUNT);
        client.codeOf("SELECT id / 0 FROM db.s.orders");

        assertThat(snowflake.journal().usage().warehouseStatements()).isEqualTo(2);
    }

    @Test
    void aDeclaredRoleHasOnlyItsGrants() throws SQLException {
        orders.refresh(GOOD);
        SimulatedRole role = snowflake.role("reader");
        try (Client early = Client.connect(snowflake, "role", "reader", "warehouse", "xs")) {
            assertThat(early.codeOf(COUNT)).isEqualTo(2003);
            role.grant("monitor", "db.s.orders");
            assertThat(early.codeOf(COUNT)).isEqualTo(3001);
            role.grant("select", "db.s.orders").grantWarehouse("xs");
            assertThat(early.codeOf(COUNT)).isEqualTo(606);
        }
        try (Client reader = Client.connect(snowflake, "role", "reader", "warehouse", "xs")) {
            assertThat(reader.codeOf(COUNT)).isZero();
            assertThat(reader.column("role", "SHOW GRANTS TO USER landed")).containsExactly("READER");
            assertThat(reader.rows("SHOW GRANTS TO ROLE reader"))
                    .map(row -> row.get("privilege") + " " + row.get("granted_on") + " " + row.get("name"))
                    .containsExactly(
                            "MONITOR DYNAMIC_TABLE DB.S.ORDERS",
                            "SELECT DYNAMIC_TABLE DB.S.ORDERS",
                            "USAGE WAREHOUSE XS");

            orders.replace().refresh(GOOD);
            assertThat(reader.codeOf(COUNT)).isEqualTo(2003);
            assertThat(client.codeOf(COUNT)).isZero();
        }
    }

    @Test
    void aScenarioSetsRowsAndGrants(@TempDir Path folder) throws IOException, SQLException {
        Scenario.read(Files.writeString(folder.resolve("s.yaml"), """
                tables:
                  - {name: db.s.many, rows: "SELECT X AS id FROM SYSTEM_RANGE(1, 500)"}
                  - {name: db.s.plain, kind: table, rows: {columns: [id]}}
                steps:
                  - {do: role, name: public, grants: {select: [db.s.many]}, warehouses: [monitor_wh]}
                  - at: 1m
                    do: refresh
                    table: db.s.many
                    rows:
                      columns: [id, code, price, paid, at]
                      values: [[1, "7", 1.5, true, 2026-05-07T10:00:00Z], [null, no, 2, false, null]]
                """)).playOn(snowflake);
        assertThat(client.column("N", "SELECT SUM(id) AS n FROM db.s.many")).containsExactly(125_250L);
        assertThat(client.codeOf("SELECT * FROM db.s.plain")).isEqualTo(2003);

        pass(Duration.ofMinutes(1));

        assertThat(client.rows("SELECT * FROM db.s.many ORDER BY id"))
                .map(row -> new ArrayList<>(row.values()))
                .containsExactly(
                        new ArrayList<>(List.of(1L, "7", 1.5, true, START)),
                        new ArrayList<>(Arrays.asList(null, "no", 2.0, false, null)));
    }

    @Test
    void aScenarioHasDatesAndEachKindOfTimestamp(@TempDir Path folder) throws IOException, SQLException {
        Scenario.read(Files.writeString(folder.resolve("s.yaml"), """
                tables:
                  - name: db.s.listed
                    rows:
                      columns: [day, wall, instant, zoned TIMESTAMP_TZ]
                      values: [[2026-05-07, 2026-05-07 10:00:00, 2026-05-07T10:00:00Z, 2026-05-07T12:00:00+02:00]]
                  - {name: db.s.queried, rows: "SELECT DATE '2026-05-07' AS day, TIMESTAMP '2026-05-07 10:00:00' AS wall"}
                """)).playOn(snowflake);

        assertThat(client.column("type", "DESCRIBE TABLE db.s.listed"))
                .containsExactly("DATE", "TIMESTAMP_NTZ(9)", "TIMESTAMP_LTZ(9)", "TIMESTAMP_TZ(9)");
        assertThat(client.column("type", "DESC VIEW db.s.queried")).containsExactly("DATE", "TIMESTAMP_NTZ(9)");
        try (var statement = client.connection().createStatement();
                var row = statement.executeQuery("SELECT * FROM db.s.listed")) {
            row.next();
            assertThat(row.getMetaData().getColumnTypeName(1)).isEqualTo("DATE");
            assertThat(row.getObject(1)).hasToString("2026-05-07");
            assertThat(row.getMetaData().getColumnTypeName(2)).isEqualTo("TIMESTAMPNTZ");
        }
    }

    @Test
    void describingNeedsAGrantButNoWarehouse() throws SQLException {
        orders.refresh(GOOD);
        SimulatedRole role = snowflake.role("reader");
        try (Client reader = Client.connect(snowflake, "role", "reader")) {
            assertThat(reader.codeOf("DESCRIBE TABLE db.s.orders")).isEqualTo(2003);
            role.grant("select", "db.s.orders");
            assertThat(reader.column("name", "DESCRIBE TABLE db.s.orders")).containsExactly("ID", "STATUS");
        }
    }

    @Test
    void aTableThatHasBecomeEmptyKeepsItsTypes() throws SQLException {
        orders.refresh(Rows.of("id", "day").with(1, LocalDate.parse("2026-05-07")));
        orders.refresh(Rows.of("id", "day"));

        assertThat(client.column("type", "DESCRIBE TABLE db.s.orders")).containsExactly("NUMBER(38,0)", "DATE");
    }

    @Test
    void hashAggCountsNullsAndDuplicatesButNotTheOrderOfRows() throws SQLException {
        Rows none = Rows.of("id", "status");
        Object good = hashOf(GOOD, "*");

        assertThat(hashOf(none.with(2, "paid").with(1, "new"), "*")).isEqualTo(good);
        assertThat(hashOf(none.with(new BigDecimal("1.00"), "new").with(2, "paid"), "*"))
                .isEqualTo(good);
        assertThat(hashOf(GOOD, "id, IFF(id > 0, status, '')")).isEqualTo(good);
        assertThat(hashOf(none, "*")).isEqualTo(0L);
        assertThat(List.of(
                        good,
                        hashOf(GOOD, "status, id"),
                        hashOf(GOOD.with(null, null), "*"),
                        hashOf(GOOD.with(2, "paid"), "*"),
                        hashOf(GOOD.with(2, "paid").with(2, "paid"), "*"),
                        hashOf(none.with(1, "paid").with(2, "new"), "*")))
                .doesNotHaveDuplicates();
    }

    @Test
    void hashAggLeavesOutWhatIsExcluded() throws SQLException {
        Rows wider = Rows.of("id", "area GEOGRAPHY", "status")
                .with(1, "POINT(1 2)", "new")
                .with(2, null, "paid");

        assertThat(hashOf(wider, "* EXCLUDE area")).isEqualTo(hashOf(GOOD, "*"));
        assertThat(hashOf(wider, "* EXCLUDE (area, id)")).isEqualTo(hashOf(wider, "status"));
        assertThat(client.codeOf("SELECT HASH_AGG(*) FROM db.s.orders")).isEqualTo(1044);
        assertThat(client.codeOf("SELECT HASH_AGG(* EXCLUDE (area, nope)) FROM db.s.orders"))
                .isEqualTo(904);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TO_TIMESTAMP_NTZ(86400999, 3)                   | 86400
            TO_TIMESTAMP_LTZ(86400999, 3)                   | 86400
            TO_TIMESTAMP_NTZ('1970-01-02 00:00:00+02:00')   | 86400
            TO_TIMESTAMP_LTZ('1970-01-02 00:00:00+02:00')   | 79200
            DATE '1970-01-02'::TIMESTAMP_NTZ                | 86400
            """)
    void epochSecondsAreWholeAndCountAWallClockAsUtc(String time, long second) throws SQLException {
        orders.refresh(GOOD);

        assertThat(client.column("S", "SELECT DATE_PART(EPOCH_SECOND, " + time + ") AS s FROM db.s.orders"))
                .containsOnly(second);
    }

    @Test
    void aScenariosBadRowsAreReportedWithTheirLine(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("s.yaml"), "tables:\n- {name: a.b.c, rows: {columns: [id], values: [[1, 2]]}}");

        assertThatThrownBy(() -> Scenario.read(file))
                .hasMessageEndingWith("s.yaml:2: rows: a row has 2 values for the columns [ID]");
    }

    @Test
    void aTextIsCastWhenItIsComparedWithABoolean() throws SQLException {
        orders.refresh(Rows.of("paid", "note")
                .with(true, "paid = 'no' ")
                .with(true, "yes")
                .with(false, "no"));

        assertThat(client.column("N", COUNT + " o WHERE o.paid = 'yes'")).containsExactly(2L);
        assertThat(client.column("N", COUNT + " o WHERE 'Off' = o.paid")).containsExactly(1L);
        assertThat(client.column("N", COUNT + " WHERE \"PAID\" NOT IN ('True', 'on')"))
                .containsExactly(1L);
        assertThat(client.column("N", COUNT + " WHERE note IN ('paid = ''no'' ', 'yes')"))
                .containsExactly(2L);
        assertThatThrownBy(() -> client.rows(COUNT + " WHERE paid = 'maybe'"))
                .hasMessageContaining("Boolean value 'maybe' is not recognized");
    }

    private Object hashOf(Rows rows, String arguments) throws SQLException {
        orders.refresh(rows);
        return client.column("H", "SELECT HASH_AGG(" + arguments + ") AS h FROM db.s.orders")
                .get(0);
    }

    private String atNow() throws SQLException {
        var now =
                (Instant) client.column("T", "SELECT CURRENT_TIMESTAMP() AS t").get(0);
        return " AT(TIMESTAMP => TO_TIMESTAMP_LTZ(" + now.toEpochMilli() + ", 3))";
    }
}
