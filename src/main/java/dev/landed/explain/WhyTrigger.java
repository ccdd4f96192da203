package dev.landed.explain;

import dev.landed.base.text.Phrases;
import dev.landed.problem.Advice;
import dev.landed.problem.Severity;
import dev.landed.snowflake.TablePattern;
import dev.landed.store.Pauses;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.State;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Optional;

/** Explains a trigger with {@code each}: its patterns, and how its subjects stand. */
final class WhyTrigger {
    private static final int SUBJECTS_SHOWN = 20;

    private WhyTrigger() {}

    /** For a trigger that has a pattern with no table. */
    static Advice advice(StoreSnapshot snapshot, Trigger trigger) {
        return onPatterns(snapshot, trigger, ownState(snapshot, trigger, 0).orElseThrow());
    }

    static Why.Answer answer(StoreSnapshot snapshot, Trigger trigger) {
        String name = trigger.name();
        SubjectListing listing = new SubjectListing(snapshot, name);
        Status.TriggerStatus status = listing.status(snapshot, trigger);
        SubjectPage subjects = listing.page(snapshot, SubjectQuery.first(SUBJECTS_SHOWN));
        Optional<SubjectState> own = ownState(snapshot, trigger, subjects.total());
        Advice advice =
                own.map(state -> onPatterns(snapshot, trigger, state)).orElseGet(() -> onSubjects(trigger, status));
        Knowledge knowledge = snapshot.reads()
                .knowledge(trigger.each().stream()
                        .flatMap(pattern -> snapshot.reads().scopeOf(pattern).stream())
                        .toList());
        WhyTopic topic = new WhyTopic(
                Explanation.Kind.TRIGGER,
                name,
                trigger,
                own.map(state -> snapshot.present(state, Cursor.NONE)).orElse(null),
                TableStatus.of(snapshot, trigger.inputs(), Cursor.NONE),
                subjects,
                knowledge);
        return new Why.Answer(topic, status.severity(), advice, null, List.of());
    }

    /** What holds the trigger as a whole: a pause, a pattern that has no table, or the wait for the first read. */
    private static Optional<SubjectState> ownState(StoreSnapshot snapshot, Trigger trigger, int subjects) {
        String name = trigger.name();
        return snapshot.pause(Pauses.Kind.TRIGGER, name)
                .map(pause -> new SubjectState(name, State.PAUSED, pause.since(), List.of()))
                .or(() -> Optional.ofNullable(
                        new Subjects(snapshot.tx()).of(List.of(name)).get(name)))
                .or(() -> subjects > 0
                        ? Optional.empty()
                        : Optional.of(new SubjectState(name, State.UNREACHABLE, snapshot.now(), patterns(trigger))));
    }

    private static Advice onPatterns(StoreSnapshot snapshot, Trigger trigger, SubjectState own) {
        if (own.state() == State.PAUSED) {
            return HoldAdvice.paused(snapshot, trigger.name());
        }
        String patterns = Phrases.list(own.blockers());
        if (own.state() == State.NOT_VISIBLE) {
            return new Advice(
                    "No dynamic table that is visible to " + TableAdvice.role(snapshot.config()) + " matches "
                            + patterns
                            + ", so " + trigger.name()
                            + " has nothing to watch there. The pattern is misspelt, exclude leaves out every match, or the role lacks MONITOR on the tables.",
                    "Check the pattern, then run landed doctor, which prints the GRANT that would fix it.");
        }
        Optional<Status.ScopeStatus> failing = trigger.each().stream()
                .filter(pattern -> own.blockers().contains(pattern.toString()))
                .flatMap(pattern -> snapshot.reads().scopeOf(pattern).stream())
                .filter(scope -> scope.fault() != null)
                .findFirst();
        return TableAdvice.unreachable(patterns, failing, ", so " + trigger.name() + " cannot tell which tables match");
    }

    private static Advice onSubjects(Trigger trigger, Status.TriggerStatus status) {
        String tally = Status.Count.inWords(status.conditions());
        String message = trigger.name() + " has a subject for each table that matches "
                + Phrases.list(patterns(trigger)) + ": " + tally + ".";
        String step = "To learn about one table, ask about its subject. Those with problems are listed first.";
        return status.severity() == Severity.OK ? Advice.nothingToDo(message, step) : new Advice(message, step);
    }

    private static List<String> patterns(Trigger trigger) {
        return trigger.each().stream().map(TablePattern::toString).toList();
    }
}
