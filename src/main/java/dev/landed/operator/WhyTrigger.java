package dev.landed.operator;

import static java.util.stream.Collectors.joining;

import dev.landed.store.SubjectState;
import dev.landed.table.TablePattern;
import dev.landed.text.Phrases;
import dev.landed.text.Words;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.State;
import dev.landed.trigger.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Explains a trigger with {@code each}: its patterns, and how its subjects stand. */
final class WhyTrigger {
    private static final int SUBJECTS_SHOWN = 20;

    private WhyTrigger() {}

    static Explanation explain(StoreSnapshot snapshot, Trigger trigger) {
        String name = trigger.name();
        SubjectListing listing = new SubjectListing(snapshot);
        SubjectPage subjects = listing.page(snapshot, new SubjectQuery("", null, name, 0, SUBJECTS_SHOWN));
        Optional<SubjectState> own = WhySubject.standing(snapshot, name)
                .or(() -> subjects.total() > 0
                        ? Optional.empty()
                        : Optional.of(new SubjectState(name, State.UNREACHABLE, snapshot.now(), patterns(trigger))));
        Advice advice = own.map(standing -> onPatterns(snapshot, trigger, standing))
                .orElseGet(() -> onSubjects(trigger, listing.states(trigger), subjects));
        List<TableStatus> required = TableStatus.of(snapshot, trigger.inputs(), Cursor.NONE);
        List<EventReport> events = EventReport.of(
                snapshot, snapshot.tx().events().ofTrigger(name, Long.MAX_VALUE, WhySubject.EVENTS_SHOWN));
        Notes notes = new Notes(snapshot).onTables(required).onTrigger(trigger).onDeliveries(events);
        Knowledge knowledge = snapshot.reads()
                .knowledge(trigger.each().stream()
                        .flatMap(pattern -> snapshot.reads().scopeOf(pattern).stream())
                        .toList());
        Severity severity = Stream.concat(
                        own.stream().map(standing -> Severity.of(standing.state())),
                        subjects.subjects().stream().map(SubjectPage.Row::severity))
                .reduce(notes.severity().orWorse(knowledge.severity()), Severity::orWorse);
        return new Explanation(
                Explanation.Kind.TRIGGER,
                name,
                name,
                own.map(SubjectState::state).orElse(null),
                severity,
                own.map(SubjectState::since).orElse(null),
                null,
                own.map(SubjectState::blockers).orElse(List.of()),
                advice.message(),
                notes.nextStep(advice),
                notes.lines(),
                snapshot.now(),
                knowledge,
                required,
                subjects,
                events,
                WhySubject.timeline(snapshot, name));
    }

    private static Advice onPatterns(StoreSnapshot snapshot, Trigger trigger, SubjectState standing) {
        if (standing.state() == State.PAUSED) {
            return HoldAdvice.paused(snapshot, trigger.name());
        }
        String patterns = Phrases.list(standing.blockers());
        if (standing.state() == State.NOT_VISIBLE) {
            return new Advice(
                    "No dynamic table that is visible to " + Advice.role(snapshot.config()) + " matches " + patterns
                            + ", so " + trigger.name()
                            + " has nothing to watch there. The pattern is misspelt, exclude leaves out every match, or the role lacks MONITOR on the tables.",
                    "Check the pattern, then run landed doctor, which prints the GRANT that would fix it.");
        }
        Optional<Status.ScopeStatus> failing = trigger.each().stream()
                .filter(pattern -> standing.blockers().contains(pattern.toString()))
                .flatMap(pattern -> snapshot.reads().scopeOf(pattern).stream())
                .filter(scope -> scope.fault() != null)
                .findFirst();
        return Advice.unreachable(patterns, failing, ", so " + trigger.name() + " cannot tell which tables match");
    }

    private static Advice onSubjects(Trigger trigger, Map<State, Integer> states, SubjectPage subjects) {
        String tally = states.entrySet().stream()
                .map(state -> state.getValue() + " " + Words.of(state.getKey()))
                .collect(joining(", "));
        boolean well = subjects.subjects().stream().allMatch(row -> row.severity() == Severity.OK);
        return new Advice(
                trigger.name() + " has a subject for each table that matches " + Phrases.list(patterns(trigger)) + ": "
                        + tally + ".",
                (well ? Advice.NOTHING : "")
                        + "For one table's story, ask about its subject. Those with problems are listed first.");
    }

    private static List<String> patterns(Trigger trigger) {
        return trigger.each().stream().map(TablePattern::toString).toList();
    }
}
