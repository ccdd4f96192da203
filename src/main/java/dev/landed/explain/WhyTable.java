package dev.landed.explain;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.Paging;
import dev.landed.base.Refusal;
import dev.landed.base.text.Phrases;
import dev.landed.base.text.Spelling;
import dev.landed.base.time.Durations;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Advice;
import dev.landed.problem.Severity;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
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

    static Why.Answer answer(StoreSnapshot snapshot, TableName name) {
        List<Subject> readers = readers(snapshot, name);
        List<TableStatus> tables = status(snapshot, name, readers);
        TableStatus table = tables.get(0);
        List<SubjectPage.Row> rows =
                SubjectListing.rows(
                                snapshot, readers.stream().map(Subject::name).toList())
                        .stream()
                        .sorted(Comparator.comparing(SubjectPage.Row::severity).thenComparing(SubjectPage.Row::name))
                        .toList();
        List<String> notes = readers.stream()
                .filter(reader -> reader.trigger().perTable()
                        && reader.name().equals(reader.trigger().name()))
                .map(reader -> "Every subject of " + reader.name() + " requires it: landed why " + reader.name())
                .toList();
        Knowledge knowledge = snapshot.reads().knowledgeOfTables(tables);
        SubjectPage page = new SubjectPage(rows.stream().limit(Paging.MOST).toList(), 0, rows.size());
        boolean well = table.presence() == TableStatus.Presence.FILLED
                && table.incidents().isEmpty();
        return new Why.Answer(
                new WhyTopic(Explanation.Kind.TABLE, table.name(), null, null, tables, page, knowledge),
                well ? knowledge.severity() : Severity.PROBLEM,
                advice(snapshot, table),
                null,
                notes);
    }

    /** The subjects that read a table. An {@code each} trigger that requires it stands for all of its subjects. */
    static List<Subject> readers(StoreSnapshot snapshot, TableName name) {
        List<Subject> readers = new ArrayList<>();
        for (Trigger trigger : snapshot.config().triggers()) {
            if (trigger.selects(name)) {
                readers.add(trigger.subject(name));
            } else if (trigger.reads(name)) {
                readers.add(trigger.subject());
            }
        }
        if (readers.isEmpty()) {
            throw unwatched(snapshot, name);
        }
        return readers;
    }

    /** The table under each signal that it is watched by, {@code refresh} first. */
    static List<TableStatus> status(StoreSnapshot snapshot, TableName name, List<Subject> readers) {
        Map<Signal, Input> inputs = readers.stream()
                .flatMap(subject -> subject.inputs().stream())
                .filter(input -> input.name().equals(name))
                .collect(toMap(Input::signal, input -> input, (one, other) -> one.fires() ? one : other, TreeMap::new));
        return TableStatus.of(snapshot, List.copyOf(inputs.values()), Cursor.NONE);
    }

    static Advice advice(StoreSnapshot snapshot, TableStatus table) {
        Status.ScopeStatus scope = table.scope();
        if (failing(table)) {
            return TableAdvice.unreachable(table.name(), Optional.ofNullable(scope), "");
        }
        return switch (table.presence()) {
            // Only named tables are recorded as absent. One that a pattern would match is simply never listed.
            case UNREAD ->
                scope == null || named(snapshot, table)
                        ? TableAdvice.unreachable(table.name(), Optional.empty(), "")
                        : TableAdvice.notVisible(snapshot.config(), List.of(table), "");
            case ABSENT -> TableAdvice.notVisible(snapshot.config(), List.of(table), "");
            case UNFILLED -> TableAdvice.neverRefreshed(List.of(table), "");
            case FILLED ->
                new Advice(
                        filled(snapshot, table),
                        table.suspended()
                                ? TableAdvice.resume(table)
                                : "To learn why a job did not run, ask about one of the subjects that read it.");
        };
    }

    private static String filled(StoreSnapshot snapshot, TableStatus table) {
        Instant data = table.dataTimestamp();
        if (data == null) {
            return table.name() + " was first seen at its present commit "
                    + snapshot.ago(requireNonNullElse(table.since(), snapshot.now())) + ".";
        }
        Duration lag = table.targetLag();
        return table.name() + " has data as of " + Phrases.time(data) + " (" + snapshot.ago(data) + ")"
                + (lag == null ? "" : ", against a target lag of " + Durations.format(lag))
                + (table.suspended() ? ", and is suspended." : ".");
    }

    private static boolean failing(TableStatus table) {
        return table.scope() != null && table.scope().fault() != null;
    }

    private static boolean named(StoreSnapshot snapshot, TableStatus table) {
        return namedTables(snapshot).anyMatch(table.name()::equals);
    }

    private static Stream<String> namedTables(StoreSnapshot snapshot) {
        return snapshot.config().triggers().stream()
                .flatMap(trigger -> trigger.inputs().stream())
                .map(input -> input.name().toString());
    }

    private static Refusal unwatched(StoreSnapshot snapshot, TableName name) {
        if (snapshot.config().anyFrozen() && snapshot.rows().tables.of(name).isPresent()) {
            return new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    name + " was watched before, but no trigger that is in force watches it. The triggers of the team "
                            + Phrases.list(snapshot.config().frozenTeams())
                            + " are frozen until its files are fixed. landed status says what is wrong with them.");
        }
        String hint = snapshot.config().triggers().stream()
                .filter(trigger -> trigger.each().stream().anyMatch(pattern -> pattern.matches(name)))
                .findFirst()
                .map(trigger -> " It matches a pattern of " + trigger.name() + ", but is excluded.")
                .or(() -> {
                    Stream<String> seen = new StoredTables(snapshot.tx())
                            .keys().stream().map(key -> key.table().toString());
                    return Spelling.nearest(
                                    name.toString(),
                                    Stream.concat(namedTables(snapshot), seen)
                                            .filter(other -> !other.equals(name.toString()))
                                            .toList())
                            .map(nearest -> " Did you mean " + nearest + "?");
                })
                .orElse("");
        return new Refusal(Refusal.Kind.UNKNOWN, "No trigger watches " + name + "." + hint);
    }
}
