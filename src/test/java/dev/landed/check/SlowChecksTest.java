package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.text.Words;
import dev.landed.operator.FireReport;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Quirk;
import dev.landed.store.Pauses;
import dev.landed.trigger.FireRequests;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What happens while a round of checks runs. */
class SlowChecksTest extends WithOrders {

    @BeforeEach
    void slowDown() {
        world.letCallsLinger();
    }

    @Test
    void aCheckSlowerThanTheRefreshPeriodFiresTheVersionsThatItChecked() {
        snowflake.inject(Fault.slow(Duration.ofMinutes(2)).on(CHECKS));
        job(NOT_NULL);
        for (int i = 0; i < 5; i++) {
            land(NULL_ID);
        }
        assertThat(world.why("job").message()).startsWith("job fires when its check passes. The round began 1m");

        world.jumpTo("09:02").until(() -> world.landed().size() == 1);

        assertThat(lastData().at("/tables/0/rows").asLong()).isEqualTo(2);
        assertThat(world.state("job")).as("the newer version has its own round").isEqualTo(State.CHECKING);
        world.jumpTo("09:04").until(() -> world.state("job") == State.CHECK_FAILED);
        assertThat(world.landed()).hasSize(1);
    }

    @Test
    void hungChecksDelayNoPollAndNoOtherTriggerAndNeverPass() {
        IntStream.range(0, 6).forEach(i -> snowflake.create("db.hung.t" + i).refresh(GOOD));
        snowflake.inject(Fault.slow(Duration.ofDays(1)).on("\"HUNG\".\"T"));
        world.configure("""
                triggers:
                  hung: {each: db.hung.*, fire-on: refresh, checks: [not-null: id]}
                  job: {tables: [db.s.orders], checks: [not-null: id]}
                  plain: {tables: [db.s.orders]}""");
        land(GOOD);

        assertThat(snowflake.runningStatements()).isEqualTo(3);
        assertThat(world.landed("/subject")).containsExactlyInAnyOrder("job", "plain", "job", "plain");

        world.jumpTo("09:05").until(() -> world.state("hung/DB.HUNG.T0") == State.CHECK_ERROR);
        assertThat(world.why("hung/db.hung.t0").message()).contains("did not end within 5m");
        assertThat(world.landed()).hasSize(4);
    }

    @Test
    void ourOwnDeadlineEndsACheckThatSnowflakeDoesNot() {
        snowflake.enable(Quirk.CANCEL_IS_IGNORED);
        snowflake.inject(Fault.slow(Duration.ofDays(1)).on(CHECKS));
        world.configure("snowflake: {account: acme, user: L, token: x, url: '" + snowflake.url()
                + "', reader: {warehouse: XS, timeout: 1s}}\ntriggers: {job: {tables: [db.s.orders], " + NOT_NULL
                + "}}");

        world.until(() -> world.state("job") == State.CHECK_ERROR);

        assertThat(world.why("job").message()).contains("did not end within 1s");
        assertThat(world.landed()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"replace, never-refreshed", "drop, not-visible", "pause, paused", "edit, check-failed"})
    void aRoundThatIsDroppedNeverFires(String cause, String state) {
        snowflake.inject(Fault.slow(Duration.ofMinutes(1)).on(CHECKS).times(1));
        job(NOT_NULL);
        world.clock.advance(Duration.ofSeconds(1));
        switch (cause) {
            case "replace" -> orders.replace();
            case "drop" -> orders.drop();
            case "pause" -> world.actions().pause(Pauses.Kind.TRIGGER, "job", null, null, "oncall");
            default -> job("checks: [accepted-values: {column: status, values: [new]}]");
        }
        world.read();
        // The statement went with its session. One session is left for polls, and after an edit one for checks.
        world.until(() -> snowflake.openSessions() == (cause.equals("edit") ? 2 : 1))
                .jumpTo("09:02");

        assertThat(Words.of(world.state("job"))).isEqualTo(state);
        assertThat(world.landed()).isEmpty();
    }

    @Test
    void afterACrashTheChecksRunAgainAtTheSameTime() {
        snowflake.inject(Fault.slow(Duration.ofHours(1)).on(CHECKS).times(1));
        job(NOT_NULL);
        land(NULL_ID);

        world.restart();

        assertThat(checkStatements().get(1).sql())
                .isEqualTo(checkStatements().get(0).sql());
        assertThat(world.landed("/data/tables/0/rows")).containsExactly("2");
        assertThat(world.state("job")).isEqualTo(State.CHECK_FAILED);
    }

    @Test
    void aFireJoinsTheRoundThatIsRunning() {
        snowflake.inject(Fault.slow(Duration.ofMinutes(1)).on(CHECKS));
        job(NOT_NULL);

        FireReport request = world.fire("job", false);
        assertThat(request.progress()).isEqualTo(FireRequests.Progress.CHECKING);
        world.jumpTo("09:01").until(() -> world.fires().report(request.id()).answered());

        assertThat(world.landed("/id"))
                .containsExactly(world.fires().report(request.id()).event());
        assertThat(checkStatements()).hasSize(1);
    }

    @Test
    void aForcedFireDropsTheRoundAndFiresThePresentVersions() {
        snowflake.inject(Fault.slow(Duration.ofMinutes(1)).on(CHECKS));
        job(NOT_NULL);
        land(NULL_ID);

        world.fire("job", true);
        world.jumpTo("09:02");

        assertThat(world.landed("/data/tables/0/rows")).containsExactly("3");
        assertThat(world.state("job")).isEqualTo(State.WAITING);
    }
}
