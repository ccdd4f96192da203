package dev.landed.operator;

import dev.landed.store.Pauses;
import dev.landed.store.SubjectState;
import dev.landed.store.Timeline;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Explains one subject. */
final class WhySubject {
    static final int EVENTS_SHOWN = 20;
    private static final int ENTRIES_SHOWN = 50;

    private WhySubject() {}

    static Explanation explain(StoreSnapshot snapshot, Subject subject) {
        String name = subject.name();
        Trigger trigger = subject.trigger();
        Cursor cursor = snapshot.tx().cursors().of(name);
        SubjectState standing = standing(snapshot, name)
                .orElseGet(() -> new SubjectState(
                        name,
                        State.UNREACHABLE,
                        snapshot.now(),
                        subject.inputs().stream()
                                .map(input -> input.name().toString())
                                .toList()));
        List<TableStatus> tables = TableStatus.of(snapshot, subject.inputs(), cursor);
        List<EventReport> events =
                EventReport.of(snapshot, snapshot.tx().events().ofSubject(name, Long.MAX_VALUE, EVENTS_SHOWN));
        HoldAdvice hold = new HoldAdvice(snapshot, subject, cursor, tables, standing.blockers());
        Advice advice = hold.on(standing.state());
        Notes notes = new Notes(snapshot).onTables(tables).onTrigger(trigger).onDeliveries(events);
        Knowledge knowledge = snapshot.reads().knowledgeOfTables(tables);
        return new Explanation(
                Explanation.Kind.SUBJECT,
                name,
                trigger.name(),
                standing.state(),
                Severity.of(standing.state()).orWorse(notes.severity()).orWorse(knowledge.severity()),
                SubjectListing.since(standing, cursor),
                standing.state() == State.THROTTLED ? hold.throttledUntil().orElse(null) : null,
                standing.blockers(),
                advice.message(),
                notes.nextStep(advice),
                notes.lines(),
                snapshot.now(),
                knowledge,
                tables,
                SubjectPage.NONE,
                events,
                timeline(snapshot, name));
    }

    /** A pause holds from the moment it is stored, whether or not a leader has noticed. */
    static Optional<SubjectState> standing(StoreSnapshot snapshot, String name) {
        return snapshot.pause(Pauses.Kind.TRIGGER, Subject.triggerOf(name))
                .map(pause -> new SubjectState(name, State.PAUSED, pause.since(), List.of()))
                .or(() -> Optional.ofNullable(
                        snapshot.tx().subjects().of(List.of(name)).get(name)));
    }

    /** The subject's own entries, with the actions on its trigger and on the subscribers that receive it. */
    static List<Timeline.Entry> timeline(StoreSnapshot snapshot, String name) {
        String trigger = Subject.triggerOf(name);
        Stream<String> subscribers = snapshot.config().subscribersOf(trigger).stream()
                .map(subscriber -> Timeline.aboutSubscriber(subscriber.name()));
        return Stream.concat(Stream.of(name, Timeline.aboutTrigger(trigger)), subscribers)
                .flatMap(about -> snapshot.tx().timeline().about(about, ENTRIES_SHOWN).stream())
                .sorted(Comparator.comparing(Timeline.Entry::at).reversed())
                .limit(ENTRIES_SHOWN)
                .toList();
    }
}
