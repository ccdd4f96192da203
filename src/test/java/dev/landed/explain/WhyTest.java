package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.poll.StoredTable;
import dev.landed.problem.Severity;
import dev.landed.simulator.Fault;
import dev.landed.simulator.RefreshOutcome;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhyTest extends Asking {
    private SimulatedTable table;

    @BeforeEach
    void createTable() {
        table = filled("db.s.t").alter("target_lag", "1 hour");
    }

    @Test
    void aWaitBeginsAtTheLastEventAndShowsItsLandingsAndDeliveries() {
        world.configure(JOB).jumpTo("09:10");
        table.refresh();
        world.read().read();

        Explanation why = why("job");

        assertThat(why.since()).isEqualTo(World.at("09:10:15"));
        assertThat(why.knowledge().readAt()).isEqualTo(World.at("09:10:30"));
        assertThat(why.tables().get(0).targetLag()).isEqualTo(Duration.ofHours(1));
        assertThat(why.tables().get(0).landings())
                .extracting(StoredTable.Landing::dataTimestamp)
                .containsExactly(World.at("09:10"), World.START);
        assertThat(why.events()).extracting(EventReport::reason).containsExactly("advanced", "first-run");
        assertThat(why.events().get(0).deliveries().get(0).summary()).startsWith("delivered 15s ago");
        assertThat(why.notes()).isEmpty();
    }

    @Test
    void theTimelineOfHoldsAndActionsSurvivesARestart() {
        world.configure(JOB).read();
        table.revoke();
        world.read().read().actions().pause(Pauses.Kind.SUBSCRIBER, "console", null, null, "ana");

        world.restart();

        assertThat(why("job").timeline())
                .extracting(Timeline.Entry::what, Timeline.Entry::actor)
                .startsWith(tuple("pause", "ana"), tuple("not-visible", null), tuple("waiting", null));
    }

    @Test
    void aPauseIsTheAnswerBeforeAnyLeaderHasNoticedIt() {
        world.configure(JOB).actions().pause(Pauses.Kind.TRIGGER, "job", null, null, "ana");

        assertThat(world.state("job")).isEqualTo(State.WAITING);
        assertThat(why("job").state()).isEqualTo(State.PAUSED);
    }

    @Test
    void oldKnowledgeIsNeverPassedOffAsCurrent() {
        world.configure(JOB);
        assertThat(why("job").knowledge().warning()).isNull();

        world.clock.advance(Duration.ofMinutes(10));
        Explanation leaderless = new Explanations(world.store(), world::config, world.clock).why("job");
        assertThat(leaderless.knowledge().warning())
                .contains("No replica is leading", "as of 2026-05-07T09:00:00Z (10m ago)");
        assertThat(leaderless.severity()).isEqualTo(Severity.PROBLEM);

        assertThat(why("job").knowledge().warning()).contains("The read of DB.S is overdue", "the leader, world");

        snowflake.inject(Fault.error(630));
        world.restart();
        assertThat(why("job").knowledge().warning()).contains("Reads of DB.S are failing", "10m ago");
        assertThat(why("job").tables().get(0).dataTimestamp()).isEqualTo(World.START);
    }

    @Test
    void aTableThatWasNeverReadGetsTheFaultOfTheScopeThatCoversIt() {
        snowflake.createPlainTable("db.s.plain").write();
        snowflake.inject(Fault.error(630));

        world.configure("""
                triggers:
                  job: {tables: [db.s.t, db.other.u]}
                  batch: {tables: [{name: db.s.plain, signal: commit}]}
                  gold: {each: db.s.*, fire-on: refresh}
                """);

        assertThat(why("job").message()).contains("The last read of DB failed");
        assertThat(why("batch").message()).contains("The last read of commit-tokens failed");
        assertThat(why("gold").message()).contains("DB.S.* cannot be read", "The last read of DB failed");
    }

    @Test
    void aQuietSubjectWhoseTableIsSuspendedIsAProblem() {
        world.configure("# warehouse\n" + JOB);
        table.suspend("SUSPENDED_DUE_TO_ERRORS");
        world.read();

        Explanation why = why("job");

        assertThat(why.state()).isEqualTo(State.WAITING);
        assertThat(why.severity()).isEqualTo(Severity.PROBLEM);
        assertThat(why.notes()).singleElement().asString().contains("DB.S.T", "SUSPENDED_DUE_TO_ERRORS");
        assertThat(why.nextStep()).contains("ALTER DYNAMIC TABLE DB.S.T RESUME");
    }

    @Test
    void aHoldThatOnlyARefreshCanEndPointsAtTheSuspensionBehindIt() {
        world.configure("triggers: {job: {tables: [{name: db.s.t, max-age: 1m}]}}");
        table.suspend();
        world.jump(Duration.ofMinutes(2));

        assertThat(why("job").state()).isEqualTo(State.TOO_OLD);
        assertThat(why("job").nextStep()).contains("ALTER DYNAMIC TABLE DB.S.T RESUME");
    }

    @ParameterizedTest
    @CsvSource({
        "console, It is a subscriber",
        "t, DB.S.T",
        "r-0123456789abcdef0123456789abcdef, events --id",
        "zzzzzz, The choices are: job"
    })
    void aNameOfAnotherKindIsToldForWhatItIs(String name, String hint) {
        world.configure(JOB);

        assertThatThrownBy(() -> why(name)).hasMessageContaining(hint);
        assertThatThrownBy(() -> world.actions().pause(Pauses.Kind.TRIGGER, name, null, null, "oncall"))
                .hasMessageContaining(hint);
    }

    @Test
    void aScopeThatWasNeverReadBorrowsNoOtherScopesTime() {
        snowflake.inject(Fault.error(3001).on("OTHER"));
        world.configure("triggers: {job: {tables: [db.s.t, other.s.t]}}");

        assertThat(why("job").knowledge().warning())
                .contains("no read of OTHER.S has succeeded")
                .doesNotContain("as of");
    }

    @Test
    void theWaitForTheFirstReadDoesNotReadAsAnOutage() {
        world.configure(JOB);

        assertThat(world.why("job").timeline()).extracting(Timeline.Entry::what).containsExactly("waiting");
    }

    @Test
    void anEventThatHasNotArrivedSaysWhereItStands() {
        try (Receiver receiver = Receiver.start().answer(Reply.status(500))) {
            world.configure(JOB + hook(receiver));
            assertThat(why("job").notes())
                    .singleElement()
                    .asString()
                    .contains("has not reached hook", "1 failed attempt", "500");
            assertThat(why("job").nextStep()).doesNotContain("Nothing to do");

            world.read();
            table.refresh();
            world.run(Duration.ofMinutes(30), Duration.ofMinutes(10));
            receiver.answer(Reply.OK);
            world.run(Duration.ofMinutes(20), Duration.ofMinutes(10));
            assertThat(why("job").notes()).singleElement().asString().contains("parked after");
            assertThat(why("job").nextStep()).endsWith("landed redeliver --parked --to hook");

            world.actions().redeliveries("hook", null, "ana").parked();
            world.actions().pause(Pauses.Kind.SUBSCRIBER, "hook", null, null, "ana");
            assertThat(why("job").notes()).singleElement().asString().contains("paused by ana");
            assertThat(why("job").nextStep()).endsWith("landed resume subscriber hook");
        }
    }

    @Test
    void aTriggerThatNobodyReceivesIsNoProblem() {
        world.configure(JOB + "\nsubscribers: {console: {stdout: {}, events: [health]}}");

        assertThat(why("job").notes()).isEmpty();
    }

    @Test
    void historyThatCouldNotAnswerIsNotedWithItsCause() {
        world.configure("triggers: {job: {tables: [db.s.t], fire-on: change}}").read();
        snowflake.inject(Fault.error(606).on("REFRESH_HISTORY"));
        table.refresh(RefreshOutcome.noData());
        world.read();

        assertThat(why("job").notes())
                .singleElement()
                .asString()
                .contains("changed: null", "Warehouse XS is not available");
        assertThat(why("job").timeline()).extracting(Timeline.Entry::what).contains("history-unknown");
    }

    @Test
    void aTableListsTheSubjectsThatReadIt() {
        filled("db.s.u");
        world.configure("""
                triggers:
                  job: {tables: [db.s.u], requires: [db.s.t]}
                  other: {tables: [db.s.u]}
                  gold: {each: db.s.*, fire-on: refresh}
                """);

        Explanation why = why("db.s.t");

        assertThat(why.message()).contains("DB.S.T has data as of 2026-05-07T09:00:00Z", "target lag of 1h");
        assertThat(why.readers().subjects()).extracting(SubjectPage.Row::name).containsExactly("gold/DB.S.T", "job");
        assertThat(why("tables/db.s.t").name()).isEqualTo("DB.S.T");
    }

    @Test
    void anEachTriggerTalliesItsSubjectsAndNamesAPatternThatMatchesNothing() {
        snowflake.create("db.s.unfilled");
        world.configure("triggers: {gold: {each: db.s.*, fire-on: refresh}, empty: {each: db.s.x*, fire-on: refresh}}");

        assertThat(why("gold").message()).endsWith("1 never-refreshed, 1 waiting.");
        assertThat(why("gold").readers().subjects().get(0).name()).isEqualTo("gold/DB.S.UNFILLED");
        assertThat(why("gold/db.s.unfilled").state()).isEqualTo(State.NEVER_REFRESHED);
        assertThat(why("empty").state()).isEqualTo(State.NOT_VISIBLE);
        assertThat(why("empty").message()).contains("matches DB.S.X*");
    }
}
