package dev.landed.simulation;

import dev.landed.snowflake.Refresh;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.trigger.Input;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Subject;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What really happened in Snowflake: every table's incarnations and refreshes. */
final class Truth {
    private final InstantSource clock;
    private final Map<TableName, Table> tables = new TreeMap<>();

    static final class Table {
        Instant createdOn;
        final List<Refresh> refreshes = new ArrayList<>();
        final List<TableState> states = new ArrayList<>(List.of(new TableState.Unfilled()));
        long rows;

        TableState now() {
            return states.get(states.size() - 1);
        }
    }

    private final Map<TableName, Table> replaced = new HashMap<>();
    private final Set<TableName> hidden = new HashSet<>();
    private long commits = 1;

    Truth(InstantSource clock, Collection<TableName> names) {
        this.clock = clock;
        names.forEach(this::replace);
    }

    /** @param rowsAdded 0 for an update, which shows in history alone, or null for NO_DATA */
    void refresh(TableName name, Long rowsAdded) {
        Table table = tables.get(name);
        table.rows += rowsAdded == null ? 0 : rowsAdded;
        table.refreshes.add(new Refresh(clock.instant(), rowsAdded != null || table.refreshes.isEmpty()));
        table.states.add(
                new TableState.Filled(new Version.Refresh(table.createdOn, clock.instant()), table.rows, 100L));
    }

    void commitToThePlainTable() {
        commits++;
    }

    TableState plainTable() {
        return new TableState.Filled(version(Setup.PLAIN), null, null);
    }

    void replace(TableName name) {
        Table table = new Table();
        table.createdOn = clock.instant();
        replaced.put(name, tables.put(name, table));
    }

    void swapBack(TableName name) {
        if (replaced.get(name) != null) {
            replaced.put(name, tables.put(name, replaced.get(name)));
        }
    }

    void toggleGrant(TableName name) {
        if (!hidden.remove(name)) {
            hidden.add(name);
        }
    }

    /** Makes every table visible, and gives a row to each that has none, since checks hold an empty one. */
    void heal() {
        hidden.clear();
        tables.forEach((name, table) -> {
            if (table.rows == 0) {
                refresh(name, 1L);
            }
        });
    }

    /** What a read shows. A stale one is a refresh behind. */
    TableState read(TableName name, boolean stale) {
        List<TableState> states = tables.get(name).states;
        return hidden.contains(name)
                ? new TableState.Absent()
                : states.get(Math.max(0, states.size() - (stale ? 2 : 1)));
    }

    Version version(TableName name) {
        return name.equals(Setup.PLAIN)
                ? new Version.Commit(BigInteger.valueOf(commits))
                : ((TableState.Filled) tables.get(name).now()).version();
    }

    List<Refresh> history(TableName name, Instant after, Duration lag) {
        return tables.get(name).refreshes.stream()
                .filter(row -> row.dataTimestamp().isAfter(after)
                        && !row.dataTimestamp().plus(lag).isAfter(clock.instant()))
                .toList();
    }

    /** Whether the table holds a write, or is an incarnation, that this version lacks. */
    boolean changedSince(TableName name, Version.Refresh told) {
        return !told.generation().equals(version(name).generation())
                || history(name, told.dataTimestamp(), Duration.ZERO).stream().anyMatch(Refresh::wrote);
    }

    /** Whether a subject whose last event named these versions is owed another. */
    boolean owes(Subject subject, Map<TableName, Version> told) {
        Policy policy = subject.trigger().policy();
        List<TableName> firing =
                subject.inputs().stream().filter(Input::fires).map(Input::name).toList();
        Predicate<TableName> advanced = name -> !version(name).equals(told.get(name));
        return (policy.when() == Policy.When.ALL
                        ? firing.stream().allMatch(advanced)
                        : firing.stream().anyMatch(advanced))
                && (policy.fireOn() == Policy.FireOn.REFRESH
                        || firing.stream()
                                .anyMatch(name -> !told.containsKey(name)
                                        || changedSince(name, (Version.Refresh) told.get(name))));
    }
}
