package dev.landed.stage;

import static java.util.stream.Collectors.toMap;

import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TablePattern;
import dev.landed.trigger.Input;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import dev.landed.trigger.TriggerConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The subjects of one configuration, and the tables that they read. Patterns add subjects as tables appear. */
public final class WatchList {
    private final TriggerConfig config;
    private final Map<String, Subject> subjects = new LinkedHashMap<>();
    private final Map<WatchedTable, Readers> readers = new HashMap<>();
    private final List<WatchedTable> watched = new ArrayList<>();
    private final Map<String, Set<TableName>> members = new HashMap<>();
    private final List<Trigger> patterned;

    /** The subjects that read a table, and the shortest {@code stale-after} that any gives it. */
    private static final class Readers {
        final List<Subject> subjects = new ArrayList<>(1);

        @Nullable
        Duration staleAfter;
    }

    /** @param known the subjects in the store, among which are those whose table has gone missing */
    public WatchList(TriggerConfig config, List<String> known) {
        this.config = config;
        patterned = config.triggers().stream().filter(Trigger::perTable).toList();
        config.triggers().stream().filter(trigger -> !trigger.perTable()).forEach(trigger -> add(trigger.subject()));
        Map<String, Trigger> byName = patterned.stream().collect(toMap(Trigger::name, trigger -> trigger));
        for (String subject : known) {
            Trigger trigger = byName.get(Subject.triggerOf(subject));
            if (trigger != null) {
                try {
                    Subject.tableOf(subject).ifPresent(table -> admit(trigger, table));
                } catch (IllegalArgumentException damaged) {
                    // The row names no table, so it is cleared away with those that are no longer watched.
                }
            }
        }
    }

    public TriggerConfig config() {
        return config;
    }

    /** Gives a dynamic table a subject under each trigger that selects it. */
    public void admit(TableName table) {
        patterned.forEach(trigger -> admit(trigger, table));
    }

    /** The subjects that patterns gave a table. */
    public List<Subject> subjectsFor(TableName table) {
        return readersOf(new WatchedTable(table, Signal.REFRESH)).stream()
                .filter(subject ->
                        Subject.tableOf(subject.name()).filter(table::equals).isPresent())
                .toList();
    }

    public Optional<Subject> subject(String name) {
        return Optional.ofNullable(subjects.get(name));
    }

    public Collection<Subject> subjects() {
        return subjects.values();
    }

    public List<Trigger> patterned() {
        return patterned;
    }

    /** The patterns of a trigger that have given it no subject. */
    public List<TablePattern> unmatched(Trigger trigger) {
        Set<TableName> tables = members.getOrDefault(trigger.name(), Set.of());
        return trigger.each().stream()
                .filter(pattern -> tables.stream().noneMatch(pattern::matches))
                .toList();
    }

    /** In the order in which they were added. None is ever removed. */
    public List<WatchedTable> watched() {
        return watched;
    }

    public boolean watches(WatchedTable table) {
        return readers.containsKey(table);
    }

    public List<Subject> readersOf(WatchedTable table) {
        Readers found = readers.get(table);
        return found == null ? List.of() : found.subjects;
    }

    public Optional<Duration> staleAfter(WatchedTable table) {
        return Optional.ofNullable(readers.get(table)).map(found -> found.staleAfter);
    }

    /** The names of the triggers that read a table, under either signal. */
    public List<String> triggersOf(TableName table) {
        return Stream.of(Signal.values())
                .flatMap(signal -> readersOf(new WatchedTable(table, signal)).stream())
                .map(subject -> subject.trigger().name())
                .distinct()
                .sorted()
                .toList();
    }

    private void admit(Trigger trigger, TableName table) {
        if (trigger.selects(table)
                && members.computeIfAbsent(trigger.name(), name -> new HashSet<>())
                        .add(table)) {
            add(trigger.subject(table));
        }
    }

    private void add(Subject subject) {
        subjects.put(subject.name(), subject);
        for (Input input : subject.inputs()) {
            Readers table = readers.computeIfAbsent(new WatchedTable(input.name(), input.signal()), key -> {
                watched.add(key);
                return new Readers();
            });
            table.subjects.add(subject);
            if (input.staleAfter() != null
                    && (table.staleAfter == null || input.staleAfter().compareTo(table.staleAfter) < 0)) {
                table.staleAfter = input.staleAfter();
            }
        }
    }
}
