package dev.landed.trigger;

import dev.landed.table.TableName;
import dev.landed.table.TableState;
import dev.landed.trigger.Decision.Fire;
import dev.landed.trigger.Decision.Hold;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Decides whether a subject fires. It takes the first {@link State} that applies, and fires if none does. */
public final class Rule {
    private final Subject subject;
    private final Cursor cursor;
    private final Function<Input, TableState> readings;
    private final Instant now;
    private final List<TableProgress> filled = new ArrayList<>();

    private Rule(Subject subject, Cursor cursor, Function<Input, TableState> readings, Instant now) {
        this.subject = subject;
        this.cursor = cursor;
        this.readings = readings;
        this.now = now;
        for (Input input : subject.inputs()) {
            if (readings.apply(input) instanceof TableState.Filled table) {
                filled.add(new TableProgress(
                        input, table, cursor.entries().get(input.name()) instanceof CursorEntry.At at ? at : null));
            }
        }
    }

    /** Decides for a cursor that has been {@linkplain Cursor#fittedTo fitted} to the subject. */
    public static Decision decide(
            Subject subject, Cursor cursor, Function<Input, TableState> readings, boolean paused, Instant now) {
        if (paused) {
            return new Hold(State.PAUSED, List.of(), Optional.empty());
        }
        Rule rule = new Rule(subject, cursor, readings, now);
        return rule.gate().or(rule::policy).<Decision>map(hold -> hold).orElseGet(rule::fire);
    }

    /** The holds that any input can cause. */
    private Optional<Hold> gate() {
        return holdIfRead(State.UNREACHABLE, TableState.Unreachable.class)
                .or(() -> holdIfRead(State.NOT_VISIBLE, TableState.Absent.class))
                .or(() -> holdIfRead(State.NEVER_REFRESHED, TableState.Unfilled.class))
                .or(() -> holdIfAny(State.BEHIND, TableProgress::behind))
                .or(() -> holdIfAny(
                        State.TOO_OLD,
                        table -> table.expiry().filter(at -> !now.isBefore(at)).isPresent()))
                .or(() -> holdIfAny(State.TOO_FEW_ROWS, TableProgress::tooFewRows));
    }

    /** The holds that only the tables under {@code tables} can cause. */
    private Optional<Hold> policy() {
        Policy policy = subject.trigger().policy();
        List<TableProgress> tables =
                filled.stream().filter(table -> table.input().fires()).toList();
        List<TableName> advanced = names(tables, TableProgress::advanced);

        if (advanced.isEmpty() || (policy.when() == Policy.When.ALL && advanced.size() < tables.size())) {
            return hold(State.WAITING, names(tables, table -> !table.advanced()));
        }
        if (policy.minInterval() != null && cursor.lastEventAt() != null) {
            Instant due = cursor.lastEventAt().plus(policy.minInterval());
            if (now.isBefore(due)) {
                return Optional.of(new Hold(
                        State.THROTTLED,
                        List.of(),
                        nextExpiry().filter(due::isAfter).or(() -> Optional.of(due))));
            }
        }
        if (policy.fireOn() == Policy.FireOn.CHANGE && tables.stream().noneMatch(TableProgress::mayHaveChanged)) {
            return hold(State.UNCHANGED, advanced);
        }
        List<TableName> trailing = policy.maxSkew() == null ? List.of() : trailing(tables, policy.maxSkew());
        return trailing.isEmpty() ? Optional.empty() : hold(State.SKEWED, trailing);
    }

    private Fire fire() {
        Map<TableName, CursorEntry> entries = new HashMap<>();
        filled.forEach(table -> entries.put(table.input().name(), table.next()));
        return new Fire(
                reason(),
                new Cursor(cursor.sequence() + 1, now, Map.copyOf(entries)),
                filled.stream().map(TableProgress::change).toList());
    }

    private Reason reason() {
        if (cursor.equals(Cursor.NONE) && subject.trigger().policy().firstRun() == Policy.FirstRun.FIRE) {
            return Reason.FIRST_RUN;
        }
        return filled.stream().anyMatch(TableProgress::restored) ? Reason.RESTORED : Reason.ADVANCED;
    }

    private static List<TableName> trailing(List<TableProgress> tables, Duration maxSkew) {
        Instant oldestAllowed = tables.stream()
                .flatMap(table -> table.dataTimestamp().stream())
                .max(Comparator.naturalOrder())
                .map(newest -> newest.minus(maxSkew))
                .orElse(Instant.MIN);
        return names(
                tables,
                table -> table.dataTimestamp().filter(oldestAllowed::isAfter).isPresent());
    }

    private Optional<Hold> holdIfRead(State state, Class<? extends TableState> kind) {
        List<TableName> blockers = subject.inputs().stream()
                .filter(input -> kind.isInstance(readings.apply(input)))
                .map(Input::name)
                .toList();
        return blockers.isEmpty() ? Optional.empty() : Optional.of(new Hold(state, blockers, Optional.empty()));
    }

    private Optional<Hold> holdIfAny(State state, Predicate<TableProgress> blocks) {
        List<TableName> blockers = names(filled, blocks);
        return blockers.isEmpty() ? Optional.empty() : hold(state, blockers);
    }

    private Optional<Hold> hold(State state, List<TableName> blockers) {
        return Optional.of(new Hold(state, blockers, nextExpiry()));
    }

    private Optional<Instant> nextExpiry() {
        return filled.stream()
                .flatMap(table -> table.expiry().stream())
                .filter(now::isBefore)
                .min(Comparator.naturalOrder());
    }

    private static List<TableName> names(List<TableProgress> tables, Predicate<TableProgress> test) {
        return tables.stream().filter(test).map(table -> table.input().name()).toList();
    }
}
