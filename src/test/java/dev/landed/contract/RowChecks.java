package dev.landed.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;

/** The assumptions about reading rows, on which checks, snapshots and late rows rest. */
final class RowChecks {

    private RowChecks() {}

    static void timeTravelFollowsCommits(Scratch account) throws SQLException {
        String source = account.source();
        String table = account.copyOf(source);
        account.addRow(source);
        Instant dataTimestamp = account.refresh(table);
        assertThat(account.countAt(table, dataTimestamp))
                .as("rows at a refresh's data timestamp, which is before its commit")
                .isEqualTo(2);
        assertThat(account.countAt(table, now(account)))
                .as("rows after its commit")
                .isEqualTo(3);
    }

    static void theClockOrdersCommits(Scratch account) throws SQLException {
        String source = account.source();
        for (int rows = 2; rows < 7; rows++) {
            Instant between = now(account);
            account.addRow(source);
            assertThat(account.countAt(source, between))
                    .as("rows at a time that was read between two commits")
                    .isEqualTo(rows);
        }
    }

    static void commitsAreSeenAtOnce(Scratch account) throws SQLException {
        String source = account.source();
        for (int rows = 3; rows < 8; rows++) {
            account.addRow(source);
            assertThat(account.count(source))
                    .as("rows on another connection, just after a commit")
                    .isEqualTo(rows);
        }
    }

    static void explainFindsMistakes(Scratch account) throws SQLException {
        String table = account.copyOf(account.source());
        String explain = "EXPLAIN USING TEXT SELECT COUNT(*) FROM $.";
        assertThat(ShowChecks.withoutWarehouse(account, explain + table + " WHERE id IS NULL"))
                .isNotEmpty();
        Map.of(table + " WHERE missing IS NULL", 904, "MISSING", 2003)
                .forEach((mistake, code) -> assertThatThrownBy(() -> account.runWithoutWarehouse(explain + mistake))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                error -> assertThat(error.getErrorCode()).isEqualTo(code)));
    }

    static void describeNamesTypes(Scratch account) throws SQLException {
        assertThat(ShowChecks.withoutWarehouse(account, "DESCRIBE TABLE $." + account.copyOf(account.source())))
                .extracting(row -> row.text("name") + " " + row.text("type").replaceFirst("\\(.*", ""))
                .containsExactly("ID NUMBER", "AMOUNT NUMBER", "SOLD_ON DATE");
    }

    static void hashesSurviveARebuild(Scratch account) throws SQLException {
        String source = account.source();
        String table = account.copyOf(source);
        String before = hash(account, table, "*");
        account.run("DELETE FROM $." + source + " WHERE id = 1");
        account.run("INSERT INTO $." + source + " VALUES (1, 10, DATE '2026-01-01')");
        account.replace(
                table, "TARGET_LAG = DOWNSTREAM REFRESH_MODE = FULL", "SELECT id, amount, sold_on FROM $." + source);
        assertThat(hash(account, table, "*"))
                .as("the hash of the same rows, stored anew")
                .isEqualTo(before);
    }

    static void hashesSeeChanges(Scratch account) throws SQLException {
        String source = account.source();
        String whole = hash(account, source, "*");
        String part = hash(account, source, "* EXCLUDE (amount)");
        account.run("UPDATE $." + source + " SET amount = 30 - amount");
        assertThat(hash(account, source, "*"))
                .as("the hash after two rows swapped a value")
                .isNotEqualTo(whole);
        assertThat(hash(account, source, "* EXCLUDE (amount)"))
                .as("the hash without that column")
                .isEqualTo(part);
    }

    static void aPolicyHidesRowsNotCounts(Scratch account) throws SQLException {
        String table = account.copyOf(account.source());
        account.run("CREATE ROW ACCESS POLICY $.NOBODY AS (id NUMBER) RETURNS BOOLEAN -> FALSE");
        account.run("ALTER DYNAMIC TABLE $." + table + " ADD ROW ACCESS POLICY $.NOBODY ON (id)");
        assertThat(account.count(table)).as("rows that the reader sees").isZero();
        assertThat(account.show(table).text("rows")).as("rows that SHOW counts").isEqualTo("2");
    }

    static void onlyRefreshesChangeRows(Scratch account) throws SQLException {
        String source = account.source();
        String table = account.copyOf(source);
        account.addRow(source);
        assertThatThrownBy(() -> account.run("DELETE FROM $." + table), "DML on a dynamic table with no frozen region")
                .isInstanceOf(SQLException.class);
        assertThat(account.count(table)).as("rows before the next refresh").isEqualTo(2);
    }

    private static String hash(Scratch account, String table, String columns) throws SQLException {
        return account.run("SELECT HASH_AGG(" + columns + ") AS h FROM $." + table)
                .get(0)
                .text("h");
    }

    private static Instant now(Scratch account) throws SQLException {
        return account.runElsewhere("SELECT CURRENT_TIMESTAMP() AS t").get(0).time("t");
    }
}
