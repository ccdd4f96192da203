package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.base.Refusal;
import dev.landed.base.text.Words;
import dev.landed.job.Claims;
import dev.landed.job.Reports;
import dev.landed.job.RunState;
import dev.landed.problem.Severity;
import dev.landed.simulator.Fault;
import dev.landed.simulator.Rows;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Pauses;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A subject is as severe in {@code why} as in the list of subjects, its trigger's status and the counts. */
class SeverityTest extends Asking {
    @AutoClose
    private final Receiver receiver = Receiver.start();

    @ParameterizedTest
    @EnumSource
    void everyFlagWeighsTheSameEverywhere(Flag flag) {
        bringAbout(flag, filled("db.s.t").alter("target_lag", "1 hour"));

        Status status = overview().status();
        SubjectPage.Row row =
                overview().subjects(SubjectQuery.first(1)).subjects().get(0);
        Explanation why = why("job");

        assertThat(row.flags()).contains(flag);
        assertThat(List.of(
                        row.severity(), why.severity(), status.triggers().get(0).severity(), status.severity()))
                .containsOnly(flag.severity());
        assertThat(status.conditions())
                .containsExactly(new Status.Count(new Condition(Words.of(flag), flag.severity()), 1));
        assertThat(why.nextStep()).doesNotContain("Nothing to do");
    }

    private void bringAbout(Flag flag, SimulatedTable table) {
        receiver.answer(Reply.status(flag == Flag.PARKED || flag == Flag.UNDELIVERED ? 503 : 200));
        world.configure(JOB
                + (flag.name().startsWith("JOB_") ? "\njobs: {train: {triggers: [job], worker: {}}}" : "")
                + hook(receiver));
        switch (flag) {
            case NOT_VISIBLE -> {
                table.revoke();
                world.run(Duration.ofMinutes(20), Duration.ofMinutes(5));
            }
            case SUSPENDED -> {
                table.suspend();
                world.read();
            }
            case STALE -> world.jump(Duration.ofDays(1));
            case PARKED -> {
                refresh(table, 1);
                world.run(Duration.ofMinutes(30), Duration.ofMinutes(10));
            }
            case OUT_OF_DATE -> world.clock.advance(Duration.ofMinutes(10));
            case SUBSCRIBER_PAUSED -> {
                world.actions().pause(Pauses.Kind.SUBSCRIBER, "hook", null, null, "ana");
                refresh(table, 1);
            }
            case JOB_STUCK -> world.jump(Duration.ofMinutes(1));
            case JOB_FAILED -> {
                Claims.Claim claim = world.claims().claim("train", "w").orElseThrow();
                world.reports()
                        .take(new Reports.Report(
                                "train", claim.event(), RunState.FAILED, claim.key(), "w", true, "", ""));
            }
            case JOB_PAUSED -> world.actions().pause(Pauses.Kind.JOB, "train", null, null, "ana");
            case LATE ->
                world.configure("triggers: {job: {tables: db.s.t, cutoff: '09:01', deadline: 1m}}")
                        .jumpTo("09:02");
            case JOB_LATE -> {
                world.configure(
                        "triggers: {job: {tables: db.s.t, cutoff: '09:01'}}\njobs: {train: {triggers: job, deadline: 1m, external: {}}}");
                world.reports()
                        .take(new Reports.Report(
                                "train", world.runs("train").get(0).event(), RunState.SUCCEEDED, "", "", true, "", ""));
                world.jumpTo("09:02");
            }
            case RECHECKING -> {
                Rows bad = Rows.of("id").with((Object) null);
                table.refresh(bad);
                world.configure("triggers: {job: {tables: db.s.t, checks: [not-null: id], recheck: 1m}}")
                        .restart()
                        .read();
                assertThat(world.state("job")).isEqualTo(State.CHECK_FAILED);
                world.letCallsLinger();
                snowflake.inject(Fault.slow(Duration.ofMinutes(2)).on("failures_0"));
                table.refresh(bad);
                world.jump(Duration.ofMinutes(1)).until(() -> world.state("job") == State.CHECKING);
            }
            case CHECK_FAILED, CHECK_ERROR -> {
                if (flag == Flag.CHECK_ERROR) {
                    snowflake.inject(Fault.error(2003, "gone").on("failures_0"));
                }
                table.refresh(Rows.of("id").with((Object) null));
                world.configure("triggers: {job: {tables: db.s.t, checks: [not-null: id], window: 09:00-09:02}}")
                        .restart()
                        .read()
                        .jumpTo("09:03");
            }
            case SKEWED -> {
                filled("db.s.u").alter("target_lag", "1 day");
                world.clock.advance(Duration.ofMinutes(5));
                table.alter("target_lag", "1 day").refresh();
                world.configure("triggers: {job: {tables: [db.s.t, db.s.u], max-skew: 1m}}")
                        .read()
                        .jump(Duration.ofMinutes(15));
            }
            case UNDELIVERED -> {}
        }
    }

    @Test
    void eventsThatWereParkedLongAgoAreStillNamedAndCanBePaged() {
        SimulatedTable table = filled("db.s.t").alter("target_lag", "1 day");
        receiver.answer(Reply.status(503));
        world.configure("triggers: {gold: {each: db.s.*, fire-on: refresh}}" + hook(receiver));
        refresh(table, 2);
        world.run(Duration.ofHours(1), Duration.ofMinutes(10));
        // The newest is never parked.
        List<String> parked = ids(explanations().events("gold", null, 9)).subList(1, 3);
        receiver.answer(Reply.OK);
        world.run(Duration.ofMinutes(20), Duration.ofMinutes(10));
        refresh(table, 22);

        for (String name : List.of("gold", "gold/db.s.t")) {
            assertThat(why(name).events()).extracting(EventReport::id).doesNotContainAnyElementsOf(parked);
            assertThat(why(name).severity()).isEqualTo(Severity.PROBLEM);
            assertThat(why(name).notes())
                    .singleElement()
                    .asString()
                    .contains(parked.get(1), "1 later event is parked too");
            assertThat(why(name).notes() + why(name).nextStep()).contains("redeliver --parked --to hook");
        }
        EventPage first = explanations().missedBy("hook", null, 1);
        EventPage second = explanations().missedBy("hook", first.next(), 1);
        assertThat(List.of(ids(first), ids(second))).containsExactly(parked.subList(0, 1), parked.subList(1, 2));
        assertThat(second.next()).isNull();
        assertRefused(() -> explanations().missedBy("hoook", null, 1), Refusal.Kind.UNKNOWN, "Did you mean hook?");
    }

    @Test
    void suspendedSubjectsAreCountedAndFilteredApartFromThoseThatMerelyWait() {
        filled("db.s.fine");
        filled("db.s.sleepy").suspend();
        snowflake.create("db.s.unfilled");
        world.configure("triggers: {gold: {each: db.s.*, fire-on: refresh}}").read();

        assertThat(Status.Count.inWords(overview().status().conditions()))
                .isEqualTo("1 never-refreshed, 1 suspended, 1 waiting");
        assertThat(under("waiting")).containsExactly("gold/DB.S.FINE");
        assertThat(under("suspended")).containsExactly("gold/DB.S.SLEEPY");
        assertThat(under("problem")).containsExactly("gold/DB.S.UNFILLED", "gold/DB.S.SLEEPY");
        assertRefused(() -> under("sleepy"), Refusal.Kind.INVALID, "The choices are", "suspended");
    }

    @Test
    void aPauseAndAResumeShowEverywhereBeforeTheLeaderHasNoticed() {
        filled("db.s.t");
        world.configure("triggers: {job: {tables: [db.s.t]}, gold: {each: db.s.*, fire-on: refresh}}");

        List.of("job", "gold").forEach(name -> world.actions().pause(Pauses.Kind.TRIGGER, name, null, null, "ana"));
        assertThat(under("paused")).containsExactly("gold/DB.S.T", "job");
        world.read();
        List.of("job", "gold").forEach(name -> world.actions().resume(Pauses.Kind.TRIGGER, name, "ana"));

        assertThat(under("paused")).isEmpty();
        assertThat(overview().status().severity()).isEqualTo(Severity.OK);
        assertThat(List.of(why("job"), why("gold"), why("gold/db.s.t")))
                .extracting(Explanation::state)
                .doesNotContain(State.PAUSED);
    }

    private List<String> under(String condition) {
        return overview().subjects(new SubjectQuery("", null, condition, null, 0, 9)).subjects().stream()
                .map(SubjectPage.Row::name)
                .toList();
    }

    private static List<String> ids(EventPage page) {
        return page.events().stream().map(EventReport::id).toList();
    }
}
