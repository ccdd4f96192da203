package dev.landed.snowflake;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.yaml.Secret;
import dev.landed.poll.PollSettings;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest extends OnASimulator {
    private static final Scope GOLD = scope("db.gold.*");

    @Test
    void oneStatementWithoutAWarehouseTellsFilledFromUnfilledAndSuspended() throws ReadFailure {
        SimulatedTable orders = snowflake.create("db.gold.orders");
        Instant refreshed = orders.refresh(RefreshOutcome.inserted(5));
        snowflake.create("db.gold.rollup").alter("target_lag", "2 hours").suspend();
        JdbcAccount account = account();

        assertThat(account.dynamicTables(GOLD))
                .containsExactly(
                        new ListedTable(
                                TableName.parse("db.gold.orders"),
                                new TableState.Filled(new Version.Refresh(orders.createdOn(), refreshed), 5L, 320L),
                                Duration.ofMinutes(1),
                                false),
                        new ListedTable(
                                TableName.parse("db.gold.rollup"),
                                new TableState.Unfilled(),
                                Duration.ofHours(2),
                                true));
        assertThat(sent()).containsExactly("SHOW DYNAMIC TABLES IN SCHEMA \"DB\".\"GOLD\" LIMIT 10");
        assertThat(account.statements()).isEqualTo(1);
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @Test
    void onlyATableThatIsAsItWasKeepsItsObject() throws ReadFailure {
        snowflake.create("db.gold.calm").refresh();
        SimulatedTable busy = snowflake.create("db.gold.busy");
        JdbcAccount account = account();
        List<ListedTable> before = account.dynamicTables(GOLD);
        busy.refresh();

        List<ListedTable> after =
                account.dynamicTables(GOLD, before.stream().collect(toMap(ListedTable::name, table -> table)));

        assertThat(after).isEqualTo(account.dynamicTables(GOLD)).isNotEqualTo(before);
        assertThat(after.get(1)).isSameAs(before.get(1));
    }

    @Test
    void columnsMayChangeCaseAndOrderAndGainOthers() throws ReadFailure {
        snowflake.create("db.gold.orders").refresh();
        JdbcAccount account = account();
        List<ListedTable> usual = account.dynamicTables(GOLD);

        snowflake.showColumns(labels -> Stream.concat(Stream.of("a_new_one"), labels.stream())
                .map(label -> label.toUpperCase(Locale.ROOT))
                .sorted()
                .toList());

        assertThat(account.dynamicTables(GOLD)).isEqualTo(usual);
    }

    @ParameterizedTest
    @ValueSource(strings = {"data_timestamp", "created_on", "name", "schema_name", "database_name"})
    void aMissingColumnFailsTheReadAndIsNamed(String column) {
        snowflake.create("db.gold.orders").refresh();
        snowflake.showColumns(
                labels -> labels.stream().filter(label -> !label.equals(column)).toList());

        ReadFailure failure = failureOf(() -> account().dynamicTables(GOLD));

        assertThat(failure.kind()).isEqualTo(ReadFailure.Kind.REPLY);
        assertThat(failure).hasMessageContaining("no " + column + " column");
    }

    @Test
    void theOtherColumnsAreOnlyHints() throws ReadFailure {
        Instant refreshed = snowflake.create("db.gold.orders").refresh();
        snowflake.showColumns(
                labels -> List.of("data_timestamp", "created_on", "name", "schema_name", "database_name"));

        assertThat(account().dynamicTables(GOLD).get(0).dataTimestamp()).contains(refreshed);
    }

    @ParameterizedTest
    @CsvSource({
        "ACTIVE, 1 minutes, PT1M, false",
        "RUNNING, 1 hour 30 minutes, PT90M, false",
        "DOZING, DOWNSTREAM, , false",
        "suspended, '', , true",
        ", soon enough, , false",
        "'', , , false"
    })
    void stateAndLagWordsNeverFailARead(String state, String lagText, Duration lag, boolean suspended)
            throws ReadFailure {
        Instant refreshed = snowflake
                .create("db.gold.orders")
                .alter("scheduling_state", state)
                .alter("target_lag", lagText)
                .refresh();

        ListedTable seen = account().dynamicTables(GOLD).get(0);

        assertThat(seen.dataTimestamp()).contains(refreshed);
        assertThat(seen.targetLag()).isEqualTo(lag);
        assertThat(seen.suspended()).isEqualTo(suspended);
    }

    @Test
    void timestampsKeepTheirNanosecondsInEveryTimeZone() throws ReadFailure {
        Instant inTheRepeatedHour = Instant.parse("2025-11-02T08:30:00.123456789Z");
        snowflake.create("db.gold.orders").refresh(RefreshOutcome.inserted(1).at(inTheRepeatedHour));
        TimeZone original = TimeZone.getDefault();
        try {
            for (String zone : List.of("UTC", "America/Los_Angeles", "Asia/Kathmandu")) {
                TimeZone.setDefault(TimeZone.getTimeZone(zone));
                properties.put("TIMEZONE", Secret.of(zone));
                assertThat(account().dynamicTables(GOLD).get(0).dataTimestamp()).contains(inTheRepeatedHour);
            }
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Test
    void aMissingSchemaOrDatabaseIsAnEmptyRead() throws ReadFailure {
        snowflake.create("db.gold.orders");
        JdbcAccount account = account();

        assertThat(account.dynamicTables(scope("db.glod.*"))).isEmpty();
        assertThat(account.dynamicTables(scope("bd.*.*"))).isEmpty();
    }

    @Test
    void aMissingObjectIsAnErrorForTheAccountAndForALaterPage() {
        create("db.gold.t", FEW_ROWS + 1);
        snowflake.inject(Fault.error(2043).on(" FROM "));
        snowflake.inject(Fault.error(2043).on("IN ACCOUNT"));

        assertThat(failureOf(() -> account().dynamicTables(GOLD)).code()).isEqualTo(2043);
        assertThat(failureOf(() -> account().dynamicTables(scope("a.s.*", "b.s.*", "c.s.*")))
                        .code())
                .isEqualTo(2043);
    }

    @Test
    void missingPartsOfAnOverflowingScopeLeaveTheRestVisible() throws ReadFailure {
        List<TableName> tables = create("db.gold.t", 12);

        assertThat(names(account().dynamicTables(scope("db.gold.*", "db.glod.*", "bd.gold.*", "other.*.*"))))
                .containsExactlyInAnyOrderElementsOf(tables);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyTableIsSeenOnceWhenSchemasOverflowAndShareNames(boolean fromIsInclusive) throws ReadFailure {
        if (fromIsInclusive) {
            snowflake.enable(Quirk.SHOW_FROM_IS_INCLUSIVE);
        }
        List<TableName> tables = new ArrayList<>(create("db.s_large.t", 25));
        tables.addAll(create("db.s_exactly_a_page.t", FEW_ROWS));
        for (int schema = 0; schema < 12; schema++) {
            tables.addAll(create("db.s" + schema + ".t", 2));
        }
        create("db.unwatched.t", 3);

        assertThat(names(account().dynamicTables(scope(PollSettings.Level.ACCOUNT, "db.s*.*"))))
                .containsExactlyInAnyOrderElementsOf(tables);
        assertThat(sent())
                .allMatch(sql -> sql.contains(" IN ") && sql.contains(" LIMIT 10"))
                .noneMatch(sql -> sql.contains("UNWATCHED"));
    }

    @Test
    void snowflakesOwnLimitIsCrossed() throws ReadFailure {
        List<TableName> tables = create("db.gold.t", JdbcAccount.MOST_ROWS + 1);

        List<TableName> seen = names(account(JdbcAccount.MOST_ROWS).dynamicTables(GOLD));

        assertThat(seen).hasSameSizeAs(tables);
        assertThat(Set.copyOf(seen)).isEqualTo(Set.copyOf(tables));
        assertThat(sent()).hasSize(2);
    }

    @Test
    void aFailedPageFailsTheWholeRead() {
        create("db.gold.t", 25);
        snowflake.inject(Fault.error(603).on("FROM"));

        assertThat(failureOf(() -> account().dynamicTables(GOLD)).kind()).isEqualTo(ReadFailure.Kind.STATEMENT);
    }

    @Test
    void aScopeThatOverflowedIsNotTriedWholeAgainForAnHour() throws ReadFailure {
        create("db.a.t", 6);
        create("db.b.t", 6);
        Scope scope = scope(PollSettings.Level.ACCOUNT, "db.a.*", "db.b.*");
        JdbcAccount account = account();
        account.dynamicTables(scope);
        assertThat(sent()).hasSize(4);

        snowflake.journal().clear();
        assertThat(account.dynamicTables(scope)).hasSize(12);
        assertThat(sent()).hasSize(2).allMatch(sql -> sql.contains("IN SCHEMA"));

        snowflake.dropSchema("db.b");
        snowflake.journal().clear();
        pass(Duration.ofMinutes(61));
        assertThat(account.dynamicTables(scope)).hasSize(6);
        assertThat(sent()).containsExactly("SHOW DYNAMIC TABLES IN ACCOUNT LIMIT 10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db.*.t1                       | 1
            db.*.t1 db.s2.t0 db.s3.*      | 3
            db.s1.t1 db.s2.t1 db.s3.t1    | 1
            db.*.t1 db.*.*1 db.s1.t2      | 3
            db.*.t*                       | 7
            db.*.t1 db.*.*                | 7
            db.s1*.t0 db.s1*.t1 db.s1*.t2 | 2
            """)
    void aLargeDatabaseIsReadByNameWhereThatTakesFewerStatements(String patterns, int statements) throws ReadFailure {
        List<TableName> tables = new ArrayList<>();
        for (int schema = 0; schema < 6; schema++) {
            tables.addAll(create("db.s" + schema + ".t", 3));
        }
        Scope scope = scope(PollSettings.Level.DATABASE, patterns.split(" "));
        tables.removeIf(table -> scope.wanted().stream().noneMatch(pattern -> pattern.matches(table)));
        JdbcAccount account = account();

        for (int read = 0; read < 2; read++) {
            snowflake.journal().clear();
            assertThat(names(account.dynamicTables(scope))).containsAll(tables).doesNotHaveDuplicates();
            assertThat(account.statementsPerRead(scope)).isEqualTo(statements);
        }
        assertThat(sent()).hasSize(statements);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A_B", "A%", "A\\B", "A'B", "A*B", "a_b"})
    void aReadByNameKeepsOnlyExactMatches(String name) throws ReadFailure {
        create("db.other.t", FEW_ROWS);
        for (String table : List.of("A_B", "A%", "A\\B", "A'B", "A*B", "a_b")) {
            snowflake.createExactly("DB", "S", table);
        }

        assertThat(names(account().dynamicTables(scope("db.*.\"" + name + "\""))))
                .containsExactly(new TableName("DB", "S", name));
    }

    @Test
    void aNameThatIsNotTextFailsNoReadEvenAtTheEndOfAPage() throws ReadFailure {
        create("db.gold.a", FEW_ROWS - 3);
        for (String name : List.of("B\0", "C\uD800", "D".repeat(300), "E")) {
            snowflake.createExactly("DB", "GOLD", name).refresh();
        }
        snowflake.createExactly("DB", "S".repeat(300), "T");

        assertThat(account().dynamicTables(scope("db.*.*"))).hasSize(FEW_ROWS + 1);
        assertThat(sent()).last().asString().endsWith("FROM 'A6'");
    }

    @Test
    void aRowWithoutACreationTimeIsUnreadableByItself() throws ReadFailure {
        String row =
                "SELECT 'DB' AS DATABASE_NAME, 'S' AS SCHEMA_NAME, 'T' AS NAME, CURRENT_TIMESTAMP() AS DATA_TIMESTAMP, NULL::TIMESTAMP_LTZ AS CREATED_ON";

        try (var session = new Session(settings(), snowflake::now)) {
            assertThat(session.query("test", row, new ListedTableReader()))
                    .singleElement()
                    .extracting(ListedTable::reading)
                    .isInstanceOf(TableState.Unreachable.class);
        }
    }
}
