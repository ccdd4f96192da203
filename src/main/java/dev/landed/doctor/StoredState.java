package dev.landed.doctor;

import static java.util.stream.Collectors.toMap;

import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import dev.landed.trigger.Baseline;
import dev.landed.trigger.Baselines;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Cutoffs;
import dev.landed.trigger.Decision;
import dev.landed.trigger.Input;
import dev.landed.trigger.Rule;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Subjects;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What the store remembers that bears on the next decision.
 *
 * @param baselines by trigger
 * @param cutoffSince by trigger. One that is missing has had its cutoff since now
 * @param matched the tables that patterns have matched, and still would
 */
record StoredState(
        Map<String, Cursor> cursors,
        Set<String> paused,
        Map<String, Baseline> baselines,
        Map<String, Instant> cutoffSince,
        List<TableName> matched) {
    static final StoredState EMPTY = new StoredState(Map.of(), Set.of(), Map.of(), Map.of(), List.of());

    static StoredState read(Tx tx, List<Trigger> triggers, List<Subject> subjects, Instant now) {
        List<Trigger> patterned = triggers.stream().filter(Trigger::perTable).toList();
        return new StoredState(
                new Cursors(tx).of(subjects.stream().map(Subject::name).toList()),
                tx.pauses().of(Pauses.Kind.TRIGGER).keySet(),
                triggers.stream()
                        .flatMap(trigger -> new Baselines(tx)
                                .of(trigger).stream().map(baseline -> Map.entry(trigger.name(), baseline)))
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)),
                new Cutoffs(tx).since(triggers, now),
                new Subjects(tx)
                        .names().stream()
                                .flatMap(name -> Subject.tableOf(name).stream())
                                .distinct()
                                .filter(table -> patterned.stream().anyMatch(trigger -> trigger.selects(table)))
                                .toList());
    }

    /** What a daemon that started now would decide. */
    Decision decide(Subject subject, Function<Input, TableState> readings, Instant now) {
        Trigger trigger = subject.trigger();
        Cursor cursor = cursors.getOrDefault(
                subject.name(), Baseline.firstCursor(subject, baselines.get(trigger.name()), readings));
        return Rule.decide(
                subject,
                cursor.fittedTo(subject, readings)
                        .following(trigger.time().cutoff(), cutoffSince.getOrDefault(trigger.name(), now)),
                readings,
                paused.contains(trigger.name()),
                now);
    }
}
