package dev.landed.operator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.Incident;
import dev.landed.store.SubjectSearch;
import dev.landed.store.SubjectState;
import dev.landed.store.Subjects;
import dev.landed.table.TableName;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Input;
import dev.landed.trigger.Problem;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The subjects as a whole: counted, and listed with problems first. Only the page that is asked for leaves the store. */
final class SubjectListing {
    private final List<Incident> incidents;
    private final Set<TableName> ailingTables;
    private final Map<String, Map<State, Integer>> states = new HashMap<>();
    /** The triggers that name a table which has an incident. It bears on all of their subjects. */
    private final Set<String> unwell;

    SubjectListing(StoreSnapshot snapshot) {
        incidents = snapshot.tx().incidents().all();
        snapshot.tx()
                .subjects()
                .tally()
                .forEach(tally -> states.computeIfAbsent(tally.trigger(), name -> new EnumMap<>(State.class))
                        .put(tally.state(), tally.subjects()));
        ailingTables = incidents.stream()
                .flatMap(incident -> incident.table().stream())
                .collect(toSet());
        unwell = triggersNaming(snapshot, ailingTables::contains);
    }

    List<Incident> incidents() {
        return incidents;
    }

    /** A trigger that the leader has yet to look at has had no read, and that is what unreachable means. */
    Map<State, Integer> states(Trigger trigger) {
        return states.getOrDefault(trigger.name(), Map.of(State.UNREACHABLE, 1));
    }

    /** That of its worst subject. */
    Severity severity(Trigger trigger) {
        boolean incident = unwell.contains(trigger.name())
                || (trigger.perTable() && ailingTables.stream().anyMatch(trigger::selects));
        return states(trigger).keySet().stream()
                .map(state -> Severity.of(state, incident))
                .reduce(Severity.OK, Severity::orWorse);
    }

    SubjectPage page(StoreSnapshot snapshot, SubjectQuery query) {
        // No name has a NUL, and PostgreSQL refuses to look for one.
        if (query.search().indexOf('\0') >= 0) {
            return new SubjectPage(List.of(), query.offset(), 0);
        }
        String text = query.search().strip();
        String lowerCase = text.toLowerCase(Locale.ROOT);
        Set<String> byTable = text.isEmpty()
                ? Set.of()
                : triggersNaming(
                        snapshot,
                        table -> table.toString().toLowerCase(Locale.ROOT).contains(lowerCase));
        Map<Boolean, List<State>> byUrgency = Stream.of(State.values())
                .sorted(Comparator.<State, Severity>comparing(Severity::of))
                .collect(Collectors.partitioningBy(state -> Severity.of(state) == Severity.PROBLEM));
        SubjectSearch search = new SubjectSearch(
                text,
                byTable,
                query.state(),
                query.trigger(),
                new SubjectSearch.Order(
                        requireNonNull(byUrgency.get(true)), unwell, requireNonNull(byUrgency.get(false))));
        Subjects subjects = snapshot.tx().subjects();
        return new SubjectPage(
                rows(snapshot, subjects.page(search, query.offset(), query.limit())),
                query.offset(),
                subjects.count(search));
    }

    /** The rows of those of the subjects that are listed, in their order. */
    static List<SubjectPage.Row> rows(StoreSnapshot snapshot, List<String> names) {
        Map<String, SubjectState> states = snapshot.tx().subjects().of(names);
        Map<String, Cursor> cursors = snapshot.tx().cursors().of(names);
        List<String> tables = names.stream()
                .flatMap(name -> incidentSubjects(snapshot, name))
                .distinct()
                .toList();
        Map<String, List<Incident>> incidents =
                snapshot.tx().incidents().of(tables).stream().collect(groupingBy(Incident::subject));
        return names.stream()
                .map(states::get)
                .filter(Objects::nonNull)
                .map(standing -> {
                    String name = standing.subject();
                    Cursor cursor = cursors.getOrDefault(name, Cursor.NONE);
                    List<Problem> problems = incidentSubjects(snapshot, name)
                            .flatMap(table -> incidents.getOrDefault(table, List.of()).stream())
                            .map(Incident::problem)
                            .distinct()
                            .toList();
                    return new SubjectPage.Row(
                            name,
                            Subject.triggerOf(name),
                            standing.state(),
                            Severity.of(standing.state(), !problems.isEmpty()),
                            since(standing, cursor),
                            standing.blockers(),
                            problems,
                            cursor.lastEventAt());
                })
                .toList();
    }

    /** A subject that fires stays {@code waiting}, but its wait begins anew. */
    static Instant since(SubjectState standing, Cursor cursor) {
        Instant fired = cursor.lastEventAt();
        return standing.state() == State.WAITING && fired != null && fired.isAfter(standing.since())
                ? fired
                : standing.since();
    }

    private static Stream<String> incidentSubjects(StoreSnapshot snapshot, String subject) {
        Stream<TableName> named = snapshot.trigger(Subject.triggerOf(subject)).stream()
                .flatMap(trigger -> trigger.inputs().stream())
                .map(Input::name);
        return Stream.concat(named, Subject.tableOf(subject).stream()).map(Incident::subjectOf);
    }

    private static Set<String> triggersNaming(StoreSnapshot snapshot, Predicate<TableName> test) {
        return snapshot.config().triggers().stream()
                .filter(trigger -> trigger.inputs().stream().map(Input::name).anyMatch(test))
                .map(Trigger::name)
                .collect(toSet());
    }
}
