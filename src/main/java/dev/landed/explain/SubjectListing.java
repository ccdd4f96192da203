package dev.landed.explain;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.store.Pauses;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import dev.landed.trigger.Trigger;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Subjects with their conditions: counted, and listed with problems first. Only names and states are read for all. */
final class SubjectListing {
    private record Entry(String name, String trigger, State state, Condition condition) {}

    private final List<Entry> worstFirst;
    private final Map<String, List<Entry>> byTrigger;

    /** @param trigger the one whose subjects to list, or null for all */
    SubjectListing(StoreSnapshot snapshot, @Nullable String trigger) {
        worstFirst = new Subjects(snapshot.tx())
                .states(trigger).entrySet().stream()
                        .map(stored -> entry(snapshot, stored.getKey(), stored.getValue()))
                        // There are few conditions, so grouping costs less than sorting, and keeps the names in order.
                        .collect(groupingBy(Entry::condition))
                        .entrySet()
                        .stream()
                        .sorted(Map.Entry.comparingByKey(Condition.WORST_FIRST))
                        .flatMap(group -> group.getValue().stream())
                        .toList();
        byTrigger = worstFirst.stream().collect(groupingBy(Entry::trigger));
    }

    /** A trigger is as severe as its worst subject. */
    Status.TriggerStatus status(StoreSnapshot snapshot, Trigger trigger) {
        return status(snapshot, trigger.name(), trigger.perTable());
    }

    /** The triggers of frozen teams, which only the store knows of. */
    Stream<Status.TriggerStatus> frozen(StoreSnapshot snapshot) {
        return byTrigger.entrySet().stream()
                .filter(trigger -> snapshot.trigger(trigger.getKey()).isEmpty()
                        && snapshot.config().frozen(trigger.getKey()))
                .map(trigger -> status(
                        snapshot,
                        trigger.getKey(),
                        trigger.getValue().stream()
                                .anyMatch(entry -> !entry.name().equals(entry.trigger()))));
    }

    private Status.TriggerStatus status(StoreSnapshot snapshot, String name, boolean perTable) {
        // A trigger that the leader has yet to look at has had no read, and that is what unreachable means.
        List<Entry> entries =
                requireNonNullElseGet(byTrigger.get(name), () -> List.of(entry(snapshot, name, State.UNREACHABLE)));
        Map<State, Integer> states = new EnumMap<>(State.class);
        entries.forEach(entry -> states.merge(entry.state(), 1, Integer::sum));
        return new Status.TriggerStatus(
                name,
                perTable,
                entries.get(0).condition().severity(),
                states,
                Status.Count.sum(entries.stream().map(entry -> new Status.Count(entry.condition(), 1))),
                snapshot.pause(Pauses.Kind.TRIGGER, name).orElse(null));
    }

    SubjectPage page(StoreSnapshot snapshot, SubjectQuery query) {
        String trigger = query.trigger();
        String condition = query.condition();
        List<String> names = (trigger == null ? worstFirst : byTrigger.getOrDefault(trigger, List.of()))
                .stream()
                        .filter(entry -> query.state() == null || entry.state() == query.state())
                        .filter(entry -> condition == null || entry.condition().passes(condition))
                        .filter(search(snapshot, folded(query.search().strip())))
                        .map(Entry::name)
                        .toList();
        return new SubjectPage(
                rows(
                        snapshot,
                        names.stream().skip(query.offset()).limit(query.limit()).toList()),
                query.offset(),
                names.size());
    }

    /** The worst subjects of some triggers. */
    SubjectPage first(StoreSnapshot snapshot, Predicate<String> triggers, int limit) {
        Set<String> chosen = byTrigger.keySet().stream().filter(triggers).collect(toSet());
        List<String> names = worstFirst.stream()
                .filter(entry -> chosen.contains(entry.trigger()))
                .map(Entry::name)
                .toList();
        return new SubjectPage(rows(snapshot, names.stream().limit(limit).toList()), 0, names.size());
    }

    /** The rows of those of the subjects that are listed, in their order. */
    static List<SubjectPage.Row> rows(StoreSnapshot snapshot, List<String> names) {
        Map<String, SubjectState> states = new Subjects(snapshot.tx()).of(names);
        Map<String, Cursor> cursors = new Cursors(snapshot.tx()).of(names);

        return names.stream()
                .map(states::get)
                .filter(Objects::nonNull)
                .map(stored -> {
                    String name = stored.subject();
                    Cursor cursor = cursors.getOrDefault(name, Cursor.NONE);
                    SubjectState present = snapshot.present(stored, cursor);
                    List<ProblemKind> problems = snapshot.config().frozen(name)
                            ? List.of(ProblemKind.TEAM_BROKEN)
                            : snapshot.flags()
                                    .tableProblems(name)
                                    .map(Problem::kind)
                                    .distinct()
                                    .toList();
                    return new SubjectPage.Row(
                            name,
                            Subject.triggerOf(name),
                            present.state(),
                            snapshot.flags().condition(name, present.state()).severity(),
                            present.since(),
                            present.blockers(),
                            problems,
                            snapshot.flags().of(name, present.state()),
                            cursor.lastEventAt());
                })
                .toList();
    }

    private static Entry entry(StoreSnapshot snapshot, String name, State stored) {
        State state = snapshot.presentState(name, stored);
        return new Entry(name, Subject.triggerOf(name), state, snapshot.flags().condition(name, state));
    }

    private static Predicate<Entry> search(StoreSnapshot snapshot, String text) {
        if (text.isEmpty()) {
            return entry -> true;
        }
        Set<String> byTable = snapshot.config().triggers().stream()
                .filter(trigger -> trigger.inputs().stream()
                        .anyMatch(input -> folded(input.name().toString()).contains(text)))
                .map(Trigger::name)
                .collect(toSet());
        return entry ->
                byTable.contains(entry.trigger()) || folded(entry.name()).contains(text);
    }

    /** In lower case, and with an accent written one way, however it was typed. */
    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
