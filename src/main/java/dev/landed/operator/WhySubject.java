package dev.landed.operator;

import dev.landed.store.Pauses;
import dev.landed.store.Standing;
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

    static Explanation explain(Scene scene, Subject subject) {
        String name = subject.name();
        Trigger trigger = subject.trigger();
        Cursor cursor = scene.tx().cursors().of(name);
        Standing standing = standing(scene, name)
                .orElseGet(() -> new Standing(
                        name,
                        State.UNREACHABLE,
                        scene.now(),
                        subject.inputs().stream()
                                .map(input -> input.name().toString())
                                .toList()));
        List<TableStatus> tables = TableStatus.of(scene, subject.inputs(), cursor);
        List<EventReport> events =
                EventReport.of(scene, scene.tx().events().ofSubject(name, Long.MAX_VALUE, EVENTS_SHOWN));
        HoldAdvice hold = new HoldAdvice(scene, subject, cursor, tables, standing.blockers());
        Advice advice = hold.on(standing.state());
        Notes notes = new Notes(scene).onTables(tables).onTrigger(trigger).onDeliveries(events);
        Knowledge knowledge = scene.reads().knowledgeOfTables(tables);
        return new Explanation(
                Explanation.Kind.SUBJECT,
                name,
                trigger.name(),
                standing.state(),
                Severity.of(standing.state()).orWorse(notes.severity()).orWorse(knowledge.severity()),
                Roster.since(standing, cursor),
                standing.state() == State.THROTTLED ? hold.throttledUntil().orElse(null) : null,
                standing.blockers(),
                advice.message(),
                notes.nextStep(advice),
                notes.lines(),
                scene.now(),
                knowledge,
                tables,
                SubjectPage.NONE,
                events,
                timeline(scene, name));
    }

    /** A pause holds from the moment it is stored, whether or not a leader has noticed. */
    static Optional<Standing> standing(Scene scene, String name) {
        return scene.pause(Pauses.Kind.TRIGGER, Subject.triggerOf(name))
                .map(pause -> new Standing(name, State.PAUSED, pause.since(), List.of()))
                .or(() -> Optional.ofNullable(
                        scene.tx().subjects().of(List.of(name)).get(name)));
    }

    /** The subject's own entries, with the actions on its trigger and on the subscribers that receive it. */
    static List<Timeline.Entry> timeline(Scene scene, String name) {
        String trigger = Subject.triggerOf(name);
        Stream<String> subscribers = scene.config().subscribersOf(trigger).stream()
                .map(subscriber -> Timeline.aboutSubscriber(subscriber.name()));
        return Stream.concat(Stream.of(name, Timeline.aboutTrigger(trigger)), subscribers)
                .flatMap(about -> scene.tx().timeline().about(about, ENTRIES_SHOWN).stream())
                .sorted(Comparator.comparing(Timeline.Entry::at).reversed())
                .limit(ENTRIES_SHOWN)
                .toList();
    }
}
