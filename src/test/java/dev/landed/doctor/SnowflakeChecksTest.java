package dev.landed.doctor;

import static dev.landed.doctor.Check.Status.FAILED;
import static dev.landed.doctor.Check.Status.WARNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.simulator.Fault;
import dev.landed.simulator.LoginKey;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Store;
import dev.landed.trigger.State;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnowflakeChecksTest extends DoctorFixture {
    private final SimulatedTable orders = snowflake.create("shop.gold.orders");

    @BeforeEach
    void fill() {
        orders.refresh(RefreshOutcome.inserted(5).taking(Duration.ofMinutes(3)));
        pass(Duration.ofMinutes(3));
    }

    @Test
    void aSoundSetupPassesAndIsLeftAsItWas() {
        assertThat(complaints()).isEmpty();

        assertThat(notices).isEmpty();
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
        assertThat(snowflake.openSessions()).isZero();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("landed.yaml", "key.p8");
    }

    @Test
    void aRefusedLoginLeavesTheStoreAndSubscribersToBeChecked() {
        snowflake.authorize("watcher", LoginKey.generate().publicKey());

        Diagnosis diagnosis = examine();

        assertThat(diagnosis.checks())
                .extracting(Check::name, Check::status)
                .containsExactly(
                        tuple("login", FAILED), tuple("store", Check.Status.OK), tuple("subscriber", Check.Status.OK));
        assertThat(diagnosis.healthy()).isFalse();
        assertThat(diagnosis.forecast()).isNull();
    }

    @Test
    void aScopeThatFailsDeclaresNoTableInvisible() {
        snowflake.inject(Fault.error(3001).on("SHOW"));

        assertThat(onlyComplaint("scope", FAILED).message()).contains("SHOP.GOLD", "003001");
        assertThat(onlyComplaint("scope", FAILED).fix())
                .contains("GRANT USAGE ON SCHEMA \"SHOP\".\"GOLD\" TO ROLE \"MONITOR\";");
    }

    @Test
    void aTableThatAPatternHasLostGetsItsGrants() {
        triggers = "gold: {each: 'shop.gold.*', fire-on: refresh}";
        try (Store store = Store.open(config().config().store(), "acme-test", clock)) {
            store.update(tx -> new Subjects(tx)
                    .save(List.of(
                            new SubjectState("gold/SHOP.GOLD.ORDERS", State.WAITING, clock.instant(), List.of()),
                            new SubjectState("gold/SHOP.GOLD.ITEMS", State.NOT_VISIBLE, clock.instant(), List.of()))));
        }

        assertThat(onlyComplaint("visibility", WARNING).fix())
                .anySatisfy(grant -> assertThat(grant).contains("MONITOR ON", "ITEMS"));
    }

    @Test
    void aMisspeltTableGetsTheNearestNameAndItsGrants() {
        triggers = "a: {tables: [shop.gold.odrers]}, b: {tables: [shop.gold.orders], requires: [shop.gold.odrers]}";

        Check check = onlyComplaint("visibility", FAILED);

        assertThat(check.message()).contains("so a, b cannot fire", "Did you mean SHOP.GOLD.ORDERS?");
        assertThat(check.fix())
                .containsExactly(
                        "GRANT USAGE ON DATABASE \"SHOP\" TO ROLE \"MONITOR\";",
                        "GRANT USAGE ON SCHEMA \"SHOP\".\"GOLD\" TO ROLE \"MONITOR\";",
                        "GRANT MONITOR ON DYNAMIC TABLE \"SHOP\".\"GOLD\".\"ODRERS\" TO ROLE \"MONITOR\";",
                        "GRANT MONITOR ON FUTURE DYNAMIC TABLES IN DATABASE \"SHOP\" TO ROLE \"MONITOR\";");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {each: 'shop.silver.*', fire-on: refresh}        | MONITOR ON FUTURE DYNAMIC TABLES IN DATABASE "SHOP"
            {each: 'other.*.*', fire-on: refresh}            | MONITOR ON FUTURE DYNAMIC TABLES IN DATABASE "OTHER"
            {tables: [{name: shop.raw.log, signal: commit}]} | SELECT ON TABLE "SHOP"."RAW"."LOG"
            """)
    void eachKindOfInputHasItsOwnGrant(String trigger, String grant) {
        triggers = "t: " + trigger;

        assertThat(onlyComplaint("visibility", FAILED).fix()).contains("GRANT " + grant + " TO ROLE \"MONITOR\";");
    }

    @Test
    void noGrantIsOfferedForWhatIsExcluded() {
        triggers = "t: {each: 'shop.gold.*', exclude: ['shop.gold.o*'], fire-on: refresh}";

        assertThat(onlyComplaint("visibility", FAILED).fix()).isEmpty();
    }

    @Test
    void aDefaultWarehouseIsWarnedOfAndNotUsed() {
        snowflake.defaultWarehouse("BIG_WH");

        assertThat(onlyComplaint("warehouse", WARNING).message()).contains("BIG_WH", "UNSET DEFAULT_WAREHOUSE");
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @Test
    void aConfiguredWarehouseIsTriedOnceAfterANotice() {
        warehouse = "small_wh";
        List<Long> usedAtNotice = new ArrayList<>();

        Diagnosis diagnosis = Doctor.examine(
                config(),
                clock,
                notice -> usedAtNotice.add(snowflake.journal().usage().warehouseStatements()));

        assertThat(diagnosis.healthy()).isTrue();
        assertThat(usedAtNotice).containsExactly(0L);
        assertThat(snowflake.journal().usage().warehouseStatements()).isEqualTo(1);
    }

    @Test
    void aWarehouseThatCannotBeUsedGetsItsGrant() {
        warehouse = "small_wh";
        snowflake.inject(Fault.error(606).on("REFRESH_HISTORY"));

        assertThat(onlyComplaint("warehouse", FAILED).fix())
                .containsExactly("GRANT USAGE ON WAREHOUSE small_wh TO ROLE \"MONITOR\";");
    }

    @Test
    void aDownstreamTableIsStoppedOnceNoTableInSightCouldStillPullIt() {
        orders.alter("target_lag", "DOWNSTREAM");
        snowflake.create("shop.gold.report").alter("target_lag", "6 hours");
        pass(Duration.ofHours(11));
        assertThat(complaints()).isEmpty();

        pass(Duration.ofHours(2));
        assertThat(onlyComplaint("downstream", WARNING).message()).contains("13h");
    }

    @Test
    void tablesThatWillNotRefreshAsExpectedAreWarnedOf() {
        triggers = "all: {each: 'shop.gold.*', exclude: ['shop.gold.unwatched'], fire-on: refresh}";
        snowflake
                .create("shop.gold.a")
                .alter("scheduler", "DISABLE")
                .alter("target_lag", null)
                .refresh();
        snowflake
                .create("shop.gold.b")
                .alter("configured_refresh_mode", "AUTO")
                .alter("refresh_mode", "FULL")
                .refresh();
        snowflake.create("shop.gold.c").suspend().refresh();
        snowflake.create("shop.gold.d");
        snowflake.create("shop.gold.e").alter("scheduling_state", null).refresh();
        snowflake
                .create("shop.gold.full_by_choice")
                .alter("configured_refresh_mode", "FULL")
                .alter("refresh_mode", "FULL")
                .refresh();
        snowflake.create("shop.gold.unwatched").suspend();

        assertThat(complaints())
                .allMatch(check -> check.status() == WARNING)
                .extracting(Check::name)
                .containsExactly("scheduler", "refresh-mode", "suspended", "never-refreshed", "monitor");
    }

    @Test
    void aMaxAgeIsHeldAgainstHowLongRefreshesTake() {
        warehouse = "small_wh";
        orders.refresh(RefreshOutcome.noData());
        triggers =
                "tight: {tables: [{name: shop.gold.orders, max-age: 2m}]}, loose: {tables: [{name: shop.gold.orders, max-age: 4m}]}";

        assertThat(onlyComplaint("limit", WARNING).message())
                .startsWith("tight: max-age is 2m")
                .contains("took 3m");
    }

    @Test
    void withoutHistoryLimitsAreHeldAgainstLagsAndRows() {
        snowflake.create("shop.gold.slow").alter("target_lag", "1 hour").refresh();
        snowflake.create("shop.gold.twin").refresh();
        triggers = """
                age: {tables: [{name: shop.gold.slow, max-age: 10m}]},
                  skew: {tables: [shop.gold.orders, shop.gold.slow], max-skew: 5m},
                  rows: {tables: [{name: shop.gold.orders, min-rows: 6}]},
                  fine: {tables: [{name: shop.gold.orders, max-age: 10m, min-rows: 5}, shop.gold.twin], max-skew: 1s}""";

        assertThat(complaints())
                .extracting(check -> check.message().split(",", -1)[0])
                .containsExactly("age: max-age is 10m", "skew: max-skew is 5m", "rows: min-rows is 6");
    }

    @Test
    void theTextIsShortAndPrintableHoweverManyTablesAreWrong() {
        triggers = "all: {each: 'shop.gold.*', fire-on: refresh}";
        IntStream.range(0, 300).forEach(i -> snowflake.create("shop.gold.\"\u001b[2J" + i + "\""));

        List<String> lines = TextReport.of(examine());

        assertThat(lines)
                .hasSizeLessThan(40)
                .anyMatch(line -> line.contains("And 290 more"))
                .noneMatch(line -> line.contains("\u001b"));
    }

    @Test
    void aWarehouseThatAResourceMonitorStoppedGetsItsCauseAndNoGrant() {
        warehouse = "xs";
        snowflake.inject(Fault.error(90073).on("REFRESH_HISTORY"));

        Check check = onlyComplaint("warehouse", FAILED);

        assertThat(check.message()).contains("'MONTHLY'", "CREDIT_QUOTA");
        assertThat(check.fix()).isEmpty();
    }
}
