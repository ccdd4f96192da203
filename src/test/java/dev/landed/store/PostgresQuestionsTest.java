package dev.landed.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.landed.base.yaml.Secret;
import dev.landed.delivery.Deliveries;
import dev.landed.delivery.EndedAttempt;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Undelivered;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.testing.Postgres;
import dev.landed.trigger.State;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The queries behind {@code status} and {@code why}, which the operator's own tests put to SQLite. */
class PostgresQuestionsTest {
    private static final Instant NOW = StoreContract.NOW;

    @AutoClose
    private final Store store = Store.open(
            new StoreSettings(
                    Secret.of(Postgres.shared().newDatabase().url()), null, null, null, Duration.ofDays(7), null),
            "acme",
            InstantSource.system());

    @Test
    void whatIsUndeliveredIsFoundBySubjectAndBySubscriber() {
        for (String id : List.of("parked", "head", "behind")) {
            Event event = new Event(id, Event.LANDED, "gold/A.B.C", 1, NOW, "{}");
            store.update(tx ->
                    new Outbox(tx).post(List.of(new Outbox.NewEvent(event, List.of(StoreContract.ALL))), NOW));
        }

        store.update(tx -> {
            long first = new Events(tx).withId("parked").orElseThrow().position();
            new Deliveries(tx)
                    .park(
                            List.of(new EndedAttempt(
                                    new Deliveries(tx).ofEvents(List.of(first)).get(0),
                                    new Outcome.Unanswered(""),
                                    NOW)),
                            NOW);

            assertThat(new Undelivered(tx).parked())
                    .containsExactly(new Undelivered.Stuck("all", "gold/A.B.C", first, 1));
            assertThat(new Undelivered(tx).heads("all", 0)).hasSize(1);
            assertThat(new Undelivered(tx).heads("all", 1)).isEmpty();
            assertThat(new Undelivered(tx).events("all", Long.MAX_VALUE, 2))
                    .extracting(stored -> stored.event().id())
                    .containsExactly("behind", "head");
            assertThat(new Events(tx).countByTrigger(List.of(first))).isEqualTo(Map.of("gold", 1));
        });
    }

    @Test
    void aTriggersStatesAndActionsLeaveOutThoseOfOneWithALongerName() {
        store.update(tx -> {
            for (String subject : List.of("gold/A.B.C", "gold-2/A.B.C", "gold0")) {
                new Subjects(tx).save(List.of(new SubjectState(subject, State.WAITING, NOW, List.of())));
                tx.timeline()
                        .add(List.of(
                                new Timeline.Entry(subject, NOW, "waiting", "", null),
                                new Timeline.Entry(subject, NOW, "rerun", "", "ana")));
            }

            assertThat(new Subjects(tx).states("gold")).isEqualTo(Map.of("gold/A.B.C", State.WAITING));
            assertThat(tx.timeline().actionsOnSubjectsOf("gold", 9))
                    .extracting(Timeline.Entry::about, Timeline.Entry::what)
                    .containsExactly(tuple("gold/A.B.C", "rerun"));
            assertThat(tx.timeline().about("gold0", State.values(), 9))
                    .extracting(Timeline.Entry::what)
                    .containsExactly("waiting");
        });
    }

    @Test
    void aLeaderThatWasFrozenRecordsItsAbsenceOnceAndSoDoesItsSuccessor() {
        Term term = Term.begin(store, "a").orElseThrow();

        ageTheLease();
        term.renew();
        term.renew();
        ageTheLease();
        assertThat(Term.begin(store, "b")).isPresent();

        assertThat(store.<List<Timeline.Absence>>read(tx -> tx.timeline().absences(9)))
                .hasSize(2)
                .allSatisfy(absence -> assertThat(absence.length()).isGreaterThanOrEqualTo(Duration.ofMinutes(2)));
    }

    private void ageTheLease() {
        store.update(tx ->
                tx.handle().execute("UPDATE lease SET renewed_at = renewed_at - 120000, ends_at = ends_at - 120000"));
    }
}
