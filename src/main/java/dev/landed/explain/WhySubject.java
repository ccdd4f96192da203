package dev.landed.explain;

import dev.landed.problem.Advice;
import dev.landed.problem.Severity;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import java.util.List;
import java.util.function.Function;

/** Explains one subject. */
public final class WhySubject {
    private WhySubject() {}

    public static Why.Answer answer(StoreSnapshot snapshot, Subject subject) {
        return answer(
                snapshot,
                subject,
                state -> snapshot.flags().condition(subject.name(), state).severity());
    }

    /** The words alone. The severity would take a read of every subject's flags. */
    public static Advice advice(StoreSnapshot snapshot, Subject subject) {
        return answer(snapshot, subject, State::severity).advice();
    }

    private static Why.Answer answer(StoreSnapshot snapshot, Subject subject, Function<State, Severity> severity) {
        String name = subject.name();
        Cursor cursor = snapshot.rows().cursors.of(name).orElse(Cursor.NONE);
        List<String> inputs =
                subject.inputs().stream().map(input -> input.name().toString()).toList();
        SubjectState stored = snapshot.rows()
                .states
                .of(name)
                .orElse(new SubjectState(name, State.UNREACHABLE, snapshot.now(), inputs));
        SubjectState present = snapshot.present(stored, cursor);
        List<TableStatus> tables = TableStatus.of(snapshot, subject.inputs(), cursor);
        HoldAdvice hold = new HoldAdvice(snapshot, subject, cursor, tables, stored);
        return new Why.Answer(
                new WhyTopic(
                        Explanation.Kind.SUBJECT,
                        name,
                        subject.trigger(),
                        present,
                        tables,
                        SubjectPage.NONE,
                        snapshot.reads().knowledgeOfTables(tables)),
                severity.apply(present.state()),
                // The advice on a pause also covers one that has just ended.
                hold.on(stored.state() == State.PAUSED ? State.PAUSED : present.state()),
                hold.until(present.state()).orElse(null),
                List.of());
    }
}
