package dev.landed.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.operator.FireReport;
import dev.landed.simulator.Fault;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.Rows;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.testing.World;
import dev.landed.trigger.FireRequests;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FireTest extends WithOrders {

    @Test
    void firesTheSameVersionsUnderANewIdEachTime() {
        job("");

        List<String> made = Stream.of(world.fire("job", false), world.fire("job", false))
                .map(FireReport::event)
                .toList();

        assertThat(world.landed("/data/reason")).containsExactly("first-run", "manual", "manual");
        assertThat(world.landed("/id")).doesNotHaveDuplicates().endsWith(made.get(0), made.get(1));
        assertThat(world.why("job").timeline())
                .filteredOn(entry -> entry.what().equals("fire"))
                .extracting(Timeline.Entry::actor)
                .containsExactly("oncall", "oncall");
    }

    @ParameterizedTest
    @ValueSource(strings = {"min-interval: 6h", "fire-on: change"})
    void passesTheHoldsThatOnlyPaceATriggerAndMovesTheCursor(String keys) {
        job(keys).read();
        orders.refresh(RefreshOutcome.noData());
        assertThat(world.read().state("job")).isIn(State.THROTTLED, State.UNCHANGED);

        world.fire("job", false);

        assertThat(world.landed()).hasSize(2);
        assertThat(world.state("job")).isEqualTo(State.WAITING);
    }

    @Test
    void onlyForcePassesAShrunkTableWhichThenSetsTheNewLevel() {
        job("max-row-drop: 20%");
        land(Rows.of("id", "status").with(1, "new"));

        FireReport held = world.fire("job", false);
        assertThat(held.hold()).isEqualTo(State.SHRUNK);
        assertThat(held.message()).contains("has 1 row, and had 2 rows", "add --force");
        assertThat(world.fire("job", true).progress()).isEqualTo(FireRequests.Progress.FIRED);
        assertThat(lastData().has("checks_skipped")).isFalse();

        land(Rows.of("id", "status").with(2, "new"));
        assertThat(world.landed("/data/reason")).containsExactly("first-run", "manual", "advanced");
    }

    @Test
    void forceGoesPastOnlyTheHoldThatWasShown() {
        job("max-row-drop: 20%, " + NOT_NULL);
        land(Rows.of("id", "status").with(null, "new"));
        world.read();

        FireReport held = world.fire("job", true);
        assertThat(held.hold()).isEqualTo(State.CHECK_FAILED);
        assertThat(held.message()).endsWith("To go past that too, repeat the command.");
        assertThat(world.landed()).hasSize(1);

        world.read().fire("job", true);
        assertThat(lastData().get("checks_skipped").asBoolean()).isTrue();
    }

    @Test
    void runsTheChecksAtOnceAndIsHeldIfTheyFail() {
        orders.refresh(NULL_ID);
        job(NOT_NULL);

        FireReport held = world.fire("job", false);
        assertThat(held.message())
                .startsWith(
                        "job did not fire, because it is held as check-failed. Check not-null-id counted 1 failure");
        land(GOOD);
        assertThat(world.landed()).as("a request that was held does not linger").isEmpty();

        world.fire("job", false);
        assertThat(checkStatements()).hasSize(3);
        assertThat(lastData().get("reason").asText()).isEqualTo("manual");
        assertThat(lastData().at("/checks/0/outcome").asText()).isEqualTo("passed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void forceSkipsTheChecksAndTheEventSaysSo(boolean snapshot) {
        orders.refresh(NULL_ID);
        job("snapshot: " + snapshot + ", " + NOT_NULL);

        world.fire("job", true);

        assertThat(lastData().get("checks_skipped").asBoolean()).isTrue();
        assertThat(lastData().has("checks")).isFalse();
        assertThat(lastData().has("as_of")).isEqualTo(snapshot);
        assertThat(checkStatements()).hasSize(1);
        assertThat(world.state("job")).isEqualTo(State.WAITING);
    }

    @ParameterizedTest
    @EnumSource(names = {"PAUSED", "UNREACHABLE", "NOT_VISIBLE", "NEVER_REFRESHED", "BEHIND"})
    void notEvenForcePassesAPauseOrATableThatIsNotFitToRead(State state) {
        job("").read();
        switch (state) {
            case PAUSED -> world.actions().pause(Pauses.Kind.TRIGGER, "job", null, null, "oncall");
            case UNREACHABLE -> snowflake.inject(Fault.error(630));
            case NOT_VISIBLE -> orders.drop();
            case NEVER_REFRESHED -> orders.replace();
            default -> orders.refresh(RefreshOutcome.inserted(1).at(World.at("08:00")));
        }

        FireReport report = world.read().fire("job", true);

        assertThat(report.hold()).isEqualTo(state);
        assertThat(report.message()).doesNotContain("--force");
        assertThat(world.landed()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"4, FIRED", "6, EXPIRED"})
    void aRequestOutlivesARestartButNotALongAbsence(int minutes, FireRequests.Progress progress) {
        long id = job("").fires().request("job", false, "oncall").id();
        world.clock.advance(Duration.ofMinutes(minutes));

        world.restart();

        assertThat(world.fires().report(id).progress()).isEqualTo(progress);
        assertThat(world.landed()).hasSize(progress == FireRequests.Progress.FIRED ? 2 : 1);
    }

    @Test
    void needsOneSubject() {
        world.configure("triggers: {all: {each: db.s.*, fire-on: refresh}}");

        assertThatThrownBy(() -> world.fire("all", false)).hasMessageContaining("Name one, as in all/DB.SCHEMA.TABLE");
        assertThatThrownBy(() -> world.fire("db.s.orders", false)).hasMessageContaining("is a table");
        assertThatThrownBy(() -> world.fire("all/db.s.order", false))
                .hasMessageContaining("Did you mean all/DB.S.ORDERS?");
        assertThat(world.fire("all/db.s.orders", false).subject()).isEqualTo("all/DB.S.ORDERS");
    }
}
