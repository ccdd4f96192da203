package dev.landed.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.time.Durations;
import dev.landed.contract.Scratch.Row;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** The assumptions about SHOW and commit tokens, on which watching rests. */
final class ShowChecks {

    private static final int NO_WAREHOUSE = 606;

    private ShowChecks() {}

    static void namesAVersion(Scratch account) throws SQLException {
        String table = account.copyOf(account.source());
        Row row = account.show(table);
        assertThat(row.text("database_name") + "." + row.text("schema_name") + "." + row.text("name"))
                .isEqualTo(account.schema + "." + table);
        assertThat(Stream.of("created_on", "data_timestamp").map(row.cells()::get))
                .as("created_on and data_timestamp")
                .allMatch(Instant.class::isInstance);
    }

    static void countsRows(Scratch account) throws SQLException {
        String source = account.source();
        String table = account.copyOf(source);
        account.addRow(source);
        account.refresh(table);
        Row row = account.show(table);
        assertThat(row.text("rows")).as("rows, just after a refresh").isEqualTo("3");
        assertThat(row.text("bytes")).as("bytes").matches("[1-9]\\d*");
    }

    static void statesAndLagsAreKnown(Scratch account) throws SQLException {
        String source = account.source();
        assertThat(account.show(account.copyOf(source)).text("target_lag")).isEqualTo("DOWNSTREAM");
        String table = account.dynamic("TARGET_LAG = '90 minutes'", "SELECT id FROM $." + source);
        assertThat(account.show(table).text("target_lag"))
                .satisfies(lag -> assertThatCode(() -> Durations.parse(lag)).doesNotThrowAnyException());
        account.run("ALTER DYNAMIC TABLE $." + table + " SUSPEND");
        assertThat(account.show(table).text("scheduling_state")).isEqualTo("SUSPENDED");
        account.run("ALTER DYNAMIC TABLE $." + table + " RESUME");
        assertThat(account.show(table).text("scheduling_state")).isIn("ACTIVE", "RUNNING");
    }

    static void needsNoWarehouse(Scratch account) throws SQLException {
        account.copyOf(account.source());
        assertThat(withoutWarehouse(account, "SHOW DYNAMIC TABLES IN SCHEMA " + account.schema))
                .isNotEmpty();
    }

    static void pagesByName(Scratch account) throws SQLException {
        String source = account.source();
        for (int i = 0; i < 3; i++) {
            account.copyOf(source);
        }
        String show = "SHOW DYNAMIC TABLES IN SCHEMA " + account.schema;
        List<String> all = names(account.run(show));
        assertThat(all).isSorted();
        assertThat(names(account.run(show + " LIMIT 2 FROM '" + all.get(0) + "'")))
                .isIn(List.of(all.subList(0, 2), all.subList(1, 3)));
    }

    static void hasNoTimestampBeforeARefresh(Scratch account) throws SQLException {
        String table = account.dynamic(
                "TARGET_LAG = DOWNSTREAM INITIALIZE = ON_SCHEDULE", "SELECT id FROM $." + account.source());
        assertThat(account.show(table).time("data_timestamp"))
                .as("data_timestamp before the first refresh")
                .isNull();
        assertThat(account.refresh(table)).as("data_timestamp after it").isNotNull();
    }

    /** It does what Landed and a job do: watch SHOW during a refresh, and read the rows the moment that it moves. */
    static void movesAtCommit(Scratch account) throws Exception {
        String source = account.source();
        String table =
                account.dynamic("TARGET_LAG = DOWNSTREAM", "SELECT id, MOD(100, amount) AS rest FROM $." + source);
        for (int rows = 3; rows <= 5; rows++) {
            Instant before = account.show(table).time("data_timestamp");
            account.addRow(source);
            FutureTask<?> refresh = new FutureTask<>(() -> account.run("ALTER DYNAMIC TABLE $." + table + " REFRESH"));
            new Thread(refresh).start();
            while (!refresh.isDone() && before.equals(account.show(table).time("data_timestamp"))) {
                Thread.sleep(10);
            }
            long seen = account.count(table);
            refresh.get();
            assertThat(seen).as("rows, once data_timestamp had moved").isEqualTo(rows);
        }
        Instant last = account.show(table).time("data_timestamp");
        account.run("UPDATE $." + source + " SET amount = 0");
        assertThatThrownBy(() -> account.refresh(table), "a refresh that divides by zero")
                .isInstanceOf(SQLException.class);
        assertThat(account.show(table).time("data_timestamp"))
                .as("data_timestamp after a failed refresh")
                .isEqualTo(last);
    }

    static void movesWithoutData(Scratch account) throws SQLException {
        String table = account.copyOf(account.source());
        Instant before = account.show(table).time("data_timestamp");
        assertThat(account.refresh(table))
                .as("data_timestamp after a refresh with no new data")
                .isAfter(before);
    }

    static void aReplacedTableIsNew(Scratch account) throws SQLException {
        String source = account.source();
        String table = account.copyOf(source);
        Instant before = account.show(table).time("created_on");
        account.refresh(table);
        assertThat(account.show(table).time("created_on"))
                .as("created_on after a refresh")
                .isEqualTo(before);
        account.replace(table, "TARGET_LAG = DOWNSTREAM", "SELECT id FROM $." + source);
        assertThat(account.show(table).time("created_on"))
                .as("created_on after a replace")
                .isAfter(before);
        account.run("DROP DYNAMIC TABLE $." + table);
        assertThat(names(account.run("SHOW DYNAMIC TABLES IN SCHEMA " + account.schema)))
                .doesNotContain(table);
    }

    static void aDisabledSchedulerShows(Scratch account) throws SQLException {
        String table = account.dynamic("SCHEDULER = DISABLE", "SELECT id FROM $." + account.source());
        assertThat(account.show(table).text("scheduler"))
                .as("the column scheduler")
                .startsWith("DISABLE");
    }

    static void tokensFollowWrites(Scratch account) throws SQLException {
        String source = account.source();
        BigInteger before = new BigInteger(account.run(token(source)).get(0).text("t"));
        assertThat(new BigInteger(account.run(token(source)).get(0).text("t")))
                .as("the token with no write")
                .isEqualTo(before);
        account.run("UPDATE $." + source + " SET amount = amount + 1");
        assertThat(new BigInteger(account.run(token(source)).get(0).text("t")))
                .as("the token after an update")
                .isGreaterThan(before);
    }

    static void tokensNeedNoWarehouse(Scratch account) throws SQLException {
        assertThat(withoutWarehouse(account, token(account.source()))).hasSize(1);
    }

    static void aMissingTokenHasItsCode(Scratch account) {
        assertThatThrownBy(() -> account.run(token("MISSING")))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getErrorCode()).isIn(2003, 2037, 2043, 3001));
    }

    static List<Row> withoutWarehouse(Scratch account, String sql) throws SQLException {
        try {
            return account.runWithoutWarehouse(sql);
        } catch (SQLException e) {
            assertThat(e.getErrorCode()).as("the error without a warehouse").isNotEqualTo(NO_WAREHOUSE);
            throw e;
        }
    }

    static List<String> names(List<Row> rows) {
        return rows.stream().map(row -> row.text("name")).toList();
    }

    private static String token(String table) {
        return "SELECT SYSTEM$LAST_CHANGE_COMMIT_TIME('$." + table + "') AS t";
    }
}
