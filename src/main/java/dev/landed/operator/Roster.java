package dev.landed.operator;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.Incident;
import dev.landed.store.Standing;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Problem;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Every subject's name and state, problems first. Only the page that is asked for is read in full. */
final class Roster {
    private record Line(String name, String trigger, State state, Severity severity) {}

    private final List<Line> lines = new ArrayList<>();
    private final List<Incident> incidents;

    Roster(Scene scene) {
        incidents = scene.tx().incidents().all();
        Set<String> unwell = incidents.stream().map(Incident::subject).collect(toSet());
        scene.tx().subjects().states().forEach((name, state) -> {
            boolean incident =
                    !unwell.isEmpty() && incidentSubjects(scene, name).anyMatch(unwell::contains);
            lines.add(new Line(name, Subject.triggerOf(name), state, Severity.of(state, incident)));
        });
        lines.sort(Comparator.comparing(Line::severity).thenComparing(Line::state));
    }

    List<Incident> incidents() {
        return incidents;
    }

    Map<String, Map<State, Integer>> statesByTrigger() {
        Map<String, Map<State, Integer>> states = new HashMap<>();
        lines.forEach(line -> states.computeIfAbsent(line.trigger(), name -> new EnumMap<>(State.class))
                .merge(line.state(), 1, Integer::sum));
        return states;
    }

    Map<String, Severity> severityByTrigger() {
        return lines.stream().collect(toMap(Line::trigger, Line::severity, Severity::orWorse));
    }

    SubjectPage page(Scene scene, SubjectQuery query) {
        String search = query.search().strip().toLowerCase(Locale.ROOT);
        Set<String> byTable = scene.config().triggers().stream()
                .filter(trigger -> trigger.inputs().stream()
                        .anyMatch(input -> contains(input.name().toString(), search)))
                .map(Trigger::name)
                .collect(toSet());
        List<String> matches = lines.stream()
                .filter(line -> query.state() == null || line.state() == query.state())
                .filter(line -> query.trigger() == null || line.trigger().equals(query.trigger()))
                .filter(line -> byTable.contains(line.trigger()) || contains(line.name(), search))
                .map(Line::name)
                .toList();
        List<String> shown =
                matches.stream().skip(query.offset()).limit(query.limit()).toList();
        return new SubjectPage(rows(scene, shown), query.offset(), matches.size());
    }

    /** The rows of those of the subjects that are listed, in their order. */
    static List<SubjectPage.Row> rows(Scene scene, List<String> names) {
        Map<String, Standing> standings = scene.tx().subjects().of(names);
        Map<String, Cursor> cursors = scene.tx().cursors().of(names);
        List<String> tables = names.stream()
                .flatMap(name -> incidentSubjects(scene, name))
                .distinct()
                .toList();
        Map<String, List<Incident>> incidents =
                scene.tx().incidents().of(tables).stream().collect(groupingBy(Incident::subject));
        return names.stream()
                .map(standings::get)
                .filter(Objects::nonNull)
                .map(standing -> {
                    String name = standing.subject();
                    Cursor cursor = cursors.getOrDefault(name, Cursor.NONE);
                    List<Problem> problems = incidentSubjects(scene, name)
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
    static Instant since(Standing standing, Cursor cursor) {
        Instant fired = cursor.lastEventAt();
        return standing.state() == State.WAITING && fired != null && fired.isAfter(standing.since())
                ? fired
                : standing.since();
    }

    private static Stream<String> incidentSubjects(Scene scene, String subject) {
        String trigger = Subject.triggerOf(subject);
        Stream<String> named = scene.trigger(trigger).stream()
                .flatMap(known -> known.inputs().stream())
                .map(input -> Incident.subjectOf(input.name()));
        // The name already ends in a canonical one, and parsing 50,000 of them would be most of the work.
        return subject.equals(trigger)
                ? named
                : Stream.concat(named, Stream.of(Name.TABLES + subject.substring(trigger.length())));
    }

    private static boolean contains(String name, String lowerCase) {
        return lowerCase.isEmpty() || name.toLowerCase(Locale.ROOT).contains(lowerCase);
    }
}
