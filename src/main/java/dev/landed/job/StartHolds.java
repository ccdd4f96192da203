package dev.landed.job;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What keeps waiting runs from starting because of their trigger: its window, a pause, or a doubt about the subject's
 * data. A run that an operator asked for goes past whatever stood in its way at the time.
 *
 * @param closed triggers whose window is closed, or is unknown because their team is frozen
 * @param pinned triggers whose jobs read at {@code as_of}, so that the present rows do not matter
 */
public record StartHolds(List<String> closed, List<String> pinned) {

    private static final String ASKED_AT = """
            CASE WHEN runs.origin != 'event' THEN runs.queued_at
                WHEN runs.rerun OR runs.manual THEN (SELECT made_at FROM events WHERE events.position = runs.event) ELSE 0 END""";
    private static final String OWN_STATE = "coalesce(subjects.interrupted_state, subjects.state)";
    private static final String DOUBTFUL =
            Sql.words(Stream.of(State.values()).filter(State::doubtsTheData).toArray(State[]::new));

    static StartHolds of(Tx tx, JobConfig config, Job job, Instant now) {
        List<Trigger> followed = config.triggers().stream()
                .filter(trigger ->
                        trigger.time().window() != null || trigger.quality().pinned())
                .filter(trigger -> job.follows(trigger.name()))
                .toList();
        Stream<String> closed = followed.stream()
                .filter(trigger -> !trigger.time().insideWindow(now))
                .map(Trigger::name);
        Stream<String> frozen = config.anyFrozen()
                ? new Runs(tx).triggersInLine(job.name()).stream().filter(config::frozen)
                : Stream.empty();
        return new StartHolds(Stream.concat(closed, frozen).toList(), pinned(followed.stream()));
    }

    /** The pause or the state that holds a run, its window aside. */
    static Optional<State> on(Tx tx, JobConfig config, Run run) {
        return first(tx, config, run.event().trigger(), ASKED_AT, "runs WHERE position = ?", run.position());
    }

    /** The same, for any run of a subject that no operator has asked for. */
    static Optional<State> on(Tx tx, JobConfig config, String subject) {
        String trigger = Subject.triggerOf(subject);
        return first(
                tx,
                config,
                trigger,
                "0",
                "(SELECT CAST(? AS TEXT) AS subject, CAST(? AS TEXT) AS trigger_name) AS runs",
                subject,
                trigger);
    }

    /** Such as {@code its trigger is paused}. */
    static String inWords(State hold) {
        return hold == State.PAUSED ? "its trigger is paused" : "its subject is held as " + Words.of(hold);
    }

    /** A condition on {@code runs} that is true of those that may start. It takes {@link #values}. */
    String passed() {
        return "(rerun OR manual OR origin != 'event' OR trigger_name NOT IN (%s)) AND %s IS NULL"
                .formatted(marks(closed), hold(ASKED_AT));
    }

    List<String> values() {
        return Stream.concat(closed.stream(), pinned.stream()).toList();
    }

    /** A later state, such as that of a closed window, can hide a check that failed. Its problem still stands. */
    private String hold(String askedAt) {
        return """
                coalesce(
                    (SELECT 'paused' FROM pauses WHERE kind = 'trigger' AND name = runs.trigger_name AND since > %1$s),
                    CASE WHEN runs.trigger_name NOT IN (%2$s) THEN coalesce(
                        (SELECT %3$s FROM subjects WHERE name = runs.subject AND %3$s IN %4$s AND coalesce(interrupted_since, since) > %1$s),
                        (SELECT kind FROM problems WHERE name = runs.subject AND kind = 'check-failed' AND outcome IS NULL AND since > %1$s))
                    END)""".formatted(askedAt, marks(pinned), OWN_STATE, DOUBTFUL);
    }

    private static Optional<State> first(
            Tx tx, JobConfig config, String trigger, String askedAt, String from, Object... keys) {
        StartHolds holds = new StartHolds(List.of(), pinned(config.trigger(trigger).stream()));
        return tx.handle()
                .select(
                        "SELECT " + holds.hold(askedAt) + " FROM " + from,
                        Stream.concat(holds.values().stream(), Stream.of(keys)).toArray())
                .mapTo(String.class)
                .findFirst()
                .map(word -> Words.parse(State.class, word));
    }

    private static List<String> pinned(Stream<Trigger> triggers) {
        return triggers.filter(trigger -> trigger.quality().pinned())
                .map(Trigger::name)
                .toList();
    }

    /** PostgreSQL takes no empty list, and no trigger has an empty name. */
    private static String marks(List<String> names) {
        return "''" + ", ?".repeat(names.size());
    }
}
