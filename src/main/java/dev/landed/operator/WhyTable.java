package dev.landed.operator;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.landed.event.Incident;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Durations;
import dev.landed.trigger.Input;
import dev.landed.trigger.Signal;
import dev.landed.trigger.Spelling;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TableName;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Explains a table: what was last seen of it, and how the subjects that read it stand. */
final class WhyTable {
    private WhyTable() {}

    static Explanation explain(Scene scene, TableName name) {
        List<Subject> readers = readers(scene, name);
        List<TableStatus> tables = status(scene, name, readers);
        TableStatus table = tables.get(0);
        List<SubjectPage.Row> rows = Roster.rows(
                        scene, readers.stream().map(Subject::name).toList())
                .stream()
                .sorted(Comparator.comparing(SubjectPage.Row::severity).thenComparing(SubjectPage.Row::name))
                .toList();
        Notes notes = new Notes(scene).onTables(tables);
        readers.stream()
                .filter(reader -> reader.trigger().perTable()
                        && reader.name().equals(reader.trigger().name()))
                .forEach(reader -> notes.requiredByAll(reader.trigger()));
        Knowledge knowledge = scene.reads().knowledgeOfTables(tables);
        Advice advice = advice(scene, table);
        return new Explanation(
                Explanation.Kind.TABLE,
                table.name(),
                null,
                null,
                table.presence() == TableStatus.Presence.FILLED
                        ? notes.severity().orWorse(knowledge.severity())
                        : Severity.PROBLEM,
                table.since(),
                null,
                List.of(),
                advice.message(),
                advice.nextStep(),
                notes.lines(),
                scene.now(),
                knowledge,
                tables,
                new SubjectPage(rows.stream().limit(Paging.MOST).toList(), 0, rows.size()),
                EventReport.of(
                        scene,
                        scene.tx()
                                .events()
                                .ofSubject(Incident.subjectOf(name), Long.MAX_VALUE, WhySubject.EVENTS_SHOWN)),
                List.of());
    }

    /** The subjects that read a table. An {@code each} trigger that requires it stands for all of its subjects. */
    static List<Subject> readers(Scene scene, TableName name) {
        List<Subject> readers = new ArrayList<>();
        for (Trigger trigger : scene.config().triggers()) {
            if (trigger.selects(name)) {
                readers.add(trigger.subject(name));
            } else if (trigger.reads(name)) {
                readers.add(trigger.subject());
            }
        }
        if (readers.isEmpty()) {
            throw unwatched(scene, name);
        }
        return readers;
    }

    /** The table under each signal that it is watched by, {@code refresh} first. */
    static List<TableStatus> status(Scene scene, TableName name, List<Subject> readers) {
        Map<Signal, Input> inputs = readers.stream()
                .flatMap(subject -> subject.inputs().stream())
                .filter(input -> input.name().equals(name))
                .collect(toMap(Input::signal, input -> input, (one, other) -> one.fires() ? one : other, TreeMap::new));
        return TableStatus.of(scene, List.copyOf(inputs.values()), Cursor.NONE);
    }

    static Advice advice(Scene scene, TableStatus table) {
        Status.ScopeStatus scope = table.scope();
        if (failing(table)) {
            return Advice.unreachable(table.name(), Optional.ofNullable(scope), "");
        }
        return switch (table.presence()) {
            // Only named tables are recorded as absent. One that a pattern would match is simply never listed.
            case UNREAD ->
                scope == null || named(scene, table)
                        ? Advice.unreachable(table.name(), Optional.empty(), "")
                        : Advice.notVisible(scene.config(), List.of(table), "");
            case ABSENT -> Advice.notVisible(scene.config(), List.of(table), "");
            case UNFILLED -> Advice.neverRefreshed(List.of(table), "");
            case FILLED ->
                new Advice(
                        filled(scene, table),
                        table.suspended()
                                ? Advice.resume(table)
                                : "To learn why a job did not run, ask about one of the subjects that read it.");
        };
    }

    private static String filled(Scene scene, TableStatus table) {
        Instant data = table.dataTimestamp();
        if (data == null) {
            return table.name() + " was first seen at its present commit "
                    + scene.ago(requireNonNullElse(table.since(), scene.now())) + ".";
        }
        Duration lag = table.targetLag();
        return table.name() + " has data as of " + Phrases.time(data) + " (" + scene.ago(data) + ")"
                + (lag == null ? "" : ", against a target lag of " + Durations.format(lag))
                + (table.suspended() ? ", and is suspended." : ".");
    }

    private static boolean failing(TableStatus table) {
        return table.scope() != null && table.scope().fault() != null;
    }

    private static boolean named(Scene scene, TableStatus table) {
        return namedTables(scene).anyMatch(table.name()::equals);
    }

    private static Stream<String> namedTables(Scene scene) {
        return scene.config().triggers().stream()
                .flatMap(trigger -> trigger.inputs().stream())
                .map(input -> input.name().toString());
    }

    private static Refusal unwatched(Scene scene, TableName name) {
        String hint = scene.config().triggers().stream()
                .filter(trigger -> trigger.each().stream().anyMatch(pattern -> pattern.matches(name)))
                .findFirst()
                .map(trigger -> " It matches a pattern of " + trigger.name() + ", but is excluded.")
                .or(() -> {
                    Stream<String> seen = scene.tx().sightings().keys().stream()
                            .map(key -> key.table().toString());
                    return Spelling.nearest(
                                    name.toString(),
                                    Stream.concat(namedTables(scene), seen).toList())
                            .map(nearest -> " Did you mean " + nearest + "?");
                })
                .orElse("");
        return new Refusal(Refusal.Kind.UNKNOWN, "No trigger watches " + name + "." + hint);
    }
}
