package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.event.RunKey;
import dev.landed.explain.Explanation;
import dev.landed.problem.Severity;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedRole;
import dev.landed.simulator.SimulatedTable;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.Version;
import dev.landed.testing.World;
import dev.landed.trigger.Reason;
import dev.landed.trigger.State;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest extends WithOrders {

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNullIdHoldsTheRepairFiresAtOnceAndTheJobReadsTheCheckedRows(boolean travelFollowsDataTimestamp)
            throws SQLException {
        if (travelFollowsDataTimestamp) {
            snowflake.enable(Quirk.TIME_TRAVEL_FOLLOWS_DATA_TIMESTAMP);
        }
        job("min-interval: 6h, " + NOT_NULL).jumpTo("15:00");
        land(NULL_ID);
        assertThat(world.state("job")).isEqualTo(State.CHECK_FAILED);
        assertThat(world.landed()).hasSize(1);

        world.jumpTo("15:30");
        Instant repaired = land(GOOD.with(3, "new"));
        assertThat(world.landed()).hasSize(2);
        JsonNode data = lastData();
        assertThat(Instant.parse(data.at("/tables/0/data_timestamp").asText())).isEqualTo(repaired);
        assertThat(data.get("checks"))
                .hasToString("[{\"name\":\"not-null-id\",\"outcome\":\"passed\",\"failures\":0}]");

        land(NULL_ID);
        land(Rows.of("id", "status").with(9, "new"));
        assertThat(query("SELECT id FROM db.s.orders AT(TIMESTAMP => '"
                        + data.get("as_of").asText() + "'::TIMESTAMP_TZ) ORDER BY id"))
                .containsExactly("1", "2", "3");
        assertThat(world.state("job")).isEqualTo(State.THROTTLED);
    }

    @Test
    void whyShowsEachCheckItsCountAndSqlThatListsTheBadRows() throws SQLException {
        orders.refresh(NULL_ID.with(null, "paid"));
        job("checks: [not-null: status, {not-null: id, max-failures: 1}]");
        orders.refresh(GOOD);

        Explanation why = world.why("job");

        assertThat(why.severity()).isEqualTo(Severity.PROBLEM);
        assertThat(why.blockers()).containsExactly("DB.S.ORDERS");
        assertThat(why.message())
                .startsWith("Check not-null-id counted 2 failures (max-failures is 1), so job is held.");
        assertThat(why.nextStep()).contains("not before 2026-05-07T09:10:00Z", "landed fire job");
        assertThat(why.checks())
                .extracting(CheckReport::name, CheckReport::outcome, CheckReport::failures)
                .containsExactly(
                        tuple("not-null-status", CheckResult.Verdict.PASSED, 0L),
                        tuple("not-null-id", CheckResult.Verdict.FAILED, 2L));
        assertThat(query(why.checks().get(1).sql())).containsExactly(null, null);
    }

    @Test
    void afterAFailureTheNextRoundNeedsBothANewerVersionAndRecheck() {
        orders.refresh(NULL_ID);
        job(NOT_NULL).jumpTo("10:00").restart();
        assertThat(checkStatements()).hasSize(1);

        land(NULL_ID);
        land(GOOD);
        world.jumpTo("10:10");
        assertThat(checkStatements()).hasSize(2);
        assertThat(world.state("job")).isEqualTo(State.CHECK_FAILED);

        world.jumpTo("10:10:16");
        assertThat(world.landed("/data/reason")).containsExactly("first-run");
    }

    @Test
    void anEditOfTheChecksRunsThemAgainAndAnotherEditDoesNot() {
        orders.refresh(NULL_ID);
        job(NOT_NULL);
        job("labels: {team: ml}, " + NOT_NULL);
        assertThat(checkStatements()).hasSize(1);

        job("checks: [{not-null: id, max-failures: 1}]");

        assertThat(lastData().at("/checks/0/failures").asLong()).isEqualTo(1);
    }

    @Test
    void removingTheChecksEndsTheirHoldAndForgetsThem() {
        orders.refresh(NULL_ID);
        job(NOT_NULL);
        world.configure("# checks: none\ntriggers: {job: {tables: [db.s.orders]}}");

        assertThat(lastData().has("checks")).isFalse();
        assertThat(world.store().<List<String>>read(tx -> new CheckRounds(tx).subjects()))
                .isEmpty();
    }

    @Test
    void aCheckThatOnlyWarnsNeverHoldsNotEvenWithAnError() {
        orders.refresh(NULL_ID);
        job(
                "checks: [{not-null: id, severity: warn}, unique: id, {name: typo, sql: 'SELECT nope FROM {{ table }}', severity: warn}]");

        assertThat(lastData().get("checks").toString().replace("\"", ""))
                .isEqualTo(
                        "[{name:not-null-id,outcome:warned,failures:1},{name:unique-id,outcome:passed,failures:0},{name:typo,outcome:error,failures:null}]");
        assertThat(world.why("job").checks())
                .filteredOn(CheckReport::troubled)
                .extracting(CheckReport::name)
                .containsExactly("not-null-id", "typo");
    }

    @Test
    void aForbiddenCheckNeverPassesAndIsTriedWithBackoffUpToRecheck() {
        SimulatedRole reader = snowflake.role("reader").grantWarehouse("checks");
        job("recheck: 1m, " + NOT_NULL).run(Duration.ofMinutes(4), Duration.ofSeconds(15));

        assertThat(world.landed()).isEmpty();
        assertThat(checkStatements())
                .map(statement -> Duration.between(World.START, statement.at()).toSeconds())
                .containsExactly(0L, 15L, 45L, 105L, 165L, 225L);
        assertThat(world.why("job").state()).isEqualTo(State.CHECK_ERROR);
        assertThat(world.why("job").message()).contains("Check not-null-id could not answer", "002003", "lacks SELECT");

        assertThat(world.why("job").since())
                .as("a retry does not restart the hold's age")
                .isEqualTo(World.START);

        reader.grant("select", "db.s.orders");
        assertThat(world.jump(Duration.ofMinutes(1)).landed()).hasSize(1);
    }

    @Test
    void noValueFromAnErrorsTextIsKeptOrShown() throws IOException {
        orders.refresh(GOOD.with(3, "ada@example.com"));
        job("checks: [{sql: \"SELECT * FROM {{ table }} WHERE id = 3 AND status::NUMBER > 0\"}]");

        assertThat(checkStatements().get(0).errorCode()).isEqualTo(100038);
        assertThat(world.why("job").toString()).contains("100038").doesNotContain("ada@");
        Path file = Path.of(world.config().store().url().reveal().replaceAll("^jdbc:sqlite:|\\?.*", ""));
        try (Stream<Path> stored = Files.list(file.getParent())) {
            for (Path part : stored.filter(Files::isRegularFile).toList()) {
                assertThat(new String(Files.readAllBytes(part), StandardCharsets.ISO_8859_1))
                        .doesNotContain("ada@");
            }
        }
    }

    @Test
    void aTablesChecksShareOneTaggedStatementOfTheReader() {
        job("checks: [not-null: id, unique: id, accepted-values: {column: status, values: [new, paid]}]");

        assertThat(checkStatements()).singleElement().satisfies(statement -> {
            assertThat(statement.user()).isEqualToIgnoringCase("READER");
            assertThat(statement.parameters())
                    .hasEntrySatisfying(
                            "MULTI_STATEMENT_COUNT", count -> assertThat(count).hasToString("1"))
                    .hasEntrySatisfying(
                            "STATEMENT_TIMEOUT_IN_SECONDS",
                            seconds -> assertThat(seconds).hasToString("300"))
                    .containsEntry("QUERY_TAG", "landed check job");
        });
        assertThat(lastData().get("checks")).hasSize(3);
    }

    @Test
    void withoutChecksNothingButShowIsSentEvenIfThereIsAReader() {
        world.configure("# checks: none\ntriggers: {job: {tables: [db.s.orders], max-row-drop: 20%}}");
        land(GOOD.with(3, "new"));

        assertThat(world.landed()).hasSize(2);
        assertThat(snowflake.journal().statements())
                .allMatch(statement -> statement.sql().startsWith("SHOW"));
        assertThat(snowflake.journal().usage().logins()).isEqualTo(1);
    }

    @Test
    void aSnapshotNeedsNoReaderIsNoPartOfTheIdAndSurvivesARerun() {
        job("snapshot: true");
        JsonNode event = world.landed().get(0);
        world.jump(Duration.ofHours(1)).actions().rerun(event.get("id").asText(), List.of(), false, "oncall");

        assertThat(world.settle().landed("/data/as_of"))
                .hasSize(2)
                .containsOnly(event.at("/data/as_of").asText())
                .doesNotContain("");
        assertThat(event.get("id").asText())
                .isEqualTo(RunKey.of(
                        "job",
                        Map.of(TableName.parse("db.s.orders"), new Version.Refresh(orders.createdOn(), World.START)),
                        Reason.FIRST_RUN,
                        1));
        assertThat(snowflake.journal().usage().warehouseStatements()).isZero();
    }

    @Test
    void aClockThatCannotBeReadHoldsTheSnapshot() {
        snowflake.inject(Fault.error(603).on("CURRENT_TIMESTAMP").times(1));
        job("snapshot: true");
        assertThat(world.why("job").message())
                .startsWith("Snowflake's clock could not be read for as_of, so job is held.");

        assertThat(world.read().landed()).hasSize(1);
    }

    @Test
    void aTableWithoutTimeTravelIsCheckedLiveWithSnapshotOff() {
        orders.retain(Duration.ZERO);
        job(NOT_NULL);
        assertThat(world.why("job").message()).contains("000707", "snapshot: false");

        job("snapshot: false, " + NOT_NULL);

        assertThat(lastData().has("as_of")).isFalse();
        assertThat(lastData().at("/checks/0/outcome").asText()).isEqualTo("passed");
    }

    @Test
    void eachSubjectIsCheckedOnItsOwnTable() {
        snowflake.create("db.s.refunds").refresh(NULL_ID);

        world.configure("triggers: {all: {each: db.s.*, fire-on: refresh, " + NOT_NULL + "}}");

        assertThat(world.landed("/subject")).containsExactly("all/DB.S.ORDERS");
        assertThat(world.why("all/db.s.refunds").checks().get(0).sql()).contains("\"REFUNDS\"");
    }

    @Test
    void aHalvedTableIsHeldAndDoesNotUseUpMinInterval() {
        orders.refresh(Rows.from("SELECT X AS id FROM SYSTEM_RANGE(1, 100)"));
        job("min-interval: 6h, max-row-drop: 20%").jumpTo("15:00");

        land(Rows.from("SELECT X AS id FROM SYSTEM_RANGE(1, 50)"));
        assertThat(world.state("job")).isEqualTo(State.SHRUNK);
        land(Rows.from("SELECT X AS id FROM SYSTEM_RANGE(1, 80)"));
        assertThat(world.state("job")).isEqualTo(State.SHRUNK);
        land(Rows.from("SELECT X AS id FROM SYSTEM_RANGE(1, 81)"));

        assertThat(world.landed("/data/tables/0/rows")).containsExactly("100", "81");
        assertThat(world.landed("/data/tables/0/previous_rows")).containsExactly("", "100");
    }

    @Test
    void oneCheckReadsATableWithoutTimeTravelLiveWhileTheOthersKeepAsOf() {
        SimulatedTable shared = snowflake.create("share.s.rates");
        shared.refresh(GOOD);
        shared.retain(Duration.ZERO);

        job("requires: [share.s.rates], checks: [not-null: id,"
                + " {table: share.s.rates, sql: 'SELECT * FROM {{ table }} WHERE id IS NULL', snapshot: false}]");

        assertThat(lastData().has("as_of")).isTrue();
        assertThat(lastData().get("checks").findValuesAsText("outcome")).containsExactly("passed", "passed");
        assertThat(checkStatements())
                .map(statement -> statement.sql().contains(" AT("))
                .containsExactlyInAnyOrder(true, false);
    }

    @ParameterizedTest
    @CsvSource({"90073, A resource monitor has stopped the warehouse", "100038, A value is not a valid number"})
    void anErrorIsNamedByItsCause(int code, String cause) {
        snowflake.inject(Fault.error(code).on(CHECKS));

        assertThat(job(NOT_NULL).why("job").message()).contains(cause);
    }

    @Test
    void acceptedValuesServeABooleanColumn() {
        orders.refresh(Rows.of("paid").with(true).with(false));

        job(
                "checks: [{accepted-values: {column: paid, values: [True, False]}}, {accepted-values: {column: paid, values: [true]}, severity: warn}]");

        assertThat(lastData().get("checks").findValuesAsText("failures")).containsExactly("0", "1");
    }
}
