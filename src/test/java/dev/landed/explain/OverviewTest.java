package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.landed.base.Refusal;
import dev.landed.problem.Severity;
import dev.landed.simulator.Fault;
import dev.landed.store.Pauses;
import dev.landed.store.StoreFailure;
import dev.landed.testing.Receiver;
import dev.landed.testing.Reply;
import dev.landed.testing.World;
import dev.landed.trigger.State;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OverviewTest extends Asking {
    @Test
    void problemsComeFirstAndASuspendedTableMakesAQuietSubjectOne() {
        mixed();

        assertThat(names(SubjectQuery.first(10)))
                .containsExactly("typo", "gold/DB.S.UNFILLED", "gold/DB.S.SLEEPY", "report", "held", "gold/DB.S.FINE");
        Status status = overview().status();
        assertThat(status.severity()).isEqualTo(Severity.PROBLEM);
        assertThat(status.states())
                .isEqualTo(Map.of(State.NOT_VISIBLE, 1, State.NEVER_REFRESHED, 1, State.PAUSED, 1, State.WAITING, 3));
        assertThat(status.triggers())
                .extracting(Status.TriggerStatus::name)
                .containsExactly("gold", "report", "typo", "held");
        assertThat(status.incidents()).extracting(Incident::subject).containsExactly("tables/DB.S.SLEEPY");
    }

    @Test
    void subjectsAreSearchedFilteredAndPaged() {
        mixed();

        assertThat(names(new SubjectQuery("sLeEp", null, null, null, 0, 10)))
                .containsExactly("gold/DB.S.SLEEPY", "report");
        assertThat(names(new SubjectQuery("%", null, null, null, 0, 10))).isEmpty();
        assertThat(names(new SubjectQuery("", State.WAITING, null, "gold", 0, 10)))
                .containsExactly("gold/DB.S.SLEEPY", "gold/DB.S.FINE");
        SubjectPage page = overview().subjects(new SubjectQuery("", null, null, null, 4, 1));
        assertThat(page.subjects()).extracting(SubjectPage.Row::name).containsExactly("held");
        assertThat(page.total()).isEqualTo(6);
        assertRefused(
                () -> names(new SubjectQuery("", null, null, "glod", 0, 1)),
                Refusal.Kind.UNKNOWN,
                "Did you mean gold?");
        assertRefused(() -> SubjectQuery.first(501), Refusal.Kind.INVALID, "1 to 500");
    }

    @Test
    void anOutageAndABacklogAreShownWithTheirCauses() {
        filled("db.s.t");
        try (Receiver receiver = Receiver.start().answer(Reply.status(503))) {
            world.configure(JOB + hook(receiver));
            snowflake.inject(Fault.error(630));
            world.read();

            Status status = overview().status();

            assertThat(status.faults())
                    .extracting(Status.Fault::source, Status.Fault::name)
                    .containsExactly(tuple(Status.Source.SCOPE, "DB.S"), tuple(Status.Source.SUBSCRIBER, "hook"));
            assertThat(status.scopes().get(0).readAt()).isEqualTo(World.START);
            Status.SubscriberStatus hook = status.subscribers().get(0);
            assertThat(hook.pending()).isEqualTo(1);
            assertThat(hook.oldestPending()).isEqualTo(World.START);
            assertThat(hook.fault().message()).contains("503");
        }
    }

    @Test
    void aStoreThatRefusesWritesIsAFaultThoughItCannotRecordOne() {
        filled("db.s.t");
        world.configure(JOB);
        assertThat(overview().status().severity()).isEqualTo(Severity.OK);
        assertThatThrownBy(
                        () -> world.store().update(tx -> tx.handle().execute("INSERT INTO lease SELECT * FROM lease")))
                .isInstanceOf(StoreFailure.class);

        Status status = overview().status();
        assertThat(status.faults()).extracting(Status.Fault::source).containsExactly(Status.Source.STORE);
        assertThat(status.knowledge().warning()).contains("The store refuses writes");
    }

    @Test
    void anAnswerIsRenewedWhenItIsForgottenAndByItself() {
        filled("db.s.t");
        world.configure(JOB);
        Overview overview = overview();
        Status first = overview.status();

        world.actions().pause(Pauses.Kind.SUBSCRIBER, "console", null, null, "ana");
        overview.forget();
        assertThat(first.severity()).isEqualTo(Severity.OK);
        assertThat(overview.status().severity()).isEqualTo(Severity.HELD);

        world.actions().resume(Pauses.Kind.SUBSCRIBER, "console", "ana");
        await().until(() -> overview.status().severity() == Severity.OK);
    }

    private void mixed() {
        filled("db.s.fine");
        filled("db.s.sleepy").suspend();
        snowflake.create("db.s.unfilled");
        world.configure("""
                triggers:
                  gold: {each: db.s.*, fire-on: refresh}
                  held: {tables: [db.s.fine]}
                  report: {tables: [db.s.fine, db.s.sleepy]}
                  typo: {tables: [db.s.fien]}
                """).actions().pause(Pauses.Kind.TRIGGER, "held", null, null, "ana");
        world.read();
    }

    private List<String> names(SubjectQuery query) {
        return overview().subjects(query).subjects().stream()
                .map(SubjectPage.Row::name)
                .toList();
    }

    @Test
    void aSearchIgnoresCaseBeyondAsciiAndHowAnAccentWasTyped() {
        filled("db.s.\"Über\"");
        world.configure("triggers: {gold: {each: db.s.*, fire-on: refresh}}");

        for (String typed : List.of("über", "ÜBER", "u\u0308ber")) {
            assertThat(names(new SubjectQuery(typed, null, null, null, 0, 9))).containsExactly("gold/DB.S.\"Über\"");
        }
    }
}
