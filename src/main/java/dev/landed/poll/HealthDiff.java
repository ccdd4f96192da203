package dev.landed.poll;

import static java.util.stream.Collectors.toMap;

import dev.landed.base.time.Durations;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchedTable;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one complete read of a scope with its tables' open problems, and finds those that begin and those that end. */
final class HealthDiff {

    private static final Duration SHORTEST_DEFAULT_STALE_AFTER = Duration.ofMinutes(5);

    private static final Duration UNTIL_A_GAP_IS_KNOWN = Duration.ofDays(1);

    private final Tx tx;
    private final WatchList watchList;
    private final ScopePollers pollers;
    private final ScopePoller poller;
    private final Instant readAt;
    private final Map<Problem.Key, Problem> open;
    private final List<ListedTable> idleDownstream = new ArrayList<>();
    private final List<Transition> transitions = new ArrayList<>();

    record Transition(Problem problem, boolean begins) {}

    /** When a table turned stale under one limit. */
    private record Staleness(Instant from, Duration limit) {}

    private HealthDiff(Tx tx, WatchList watchList, ScopePollers pollers, ScopePoller poller) {
        this.pollers = pollers;
        this.tx = tx;
        this.watchList = watchList;
        this.poller = poller;
        readAt = poller.lastRead().at();
        open = Stream.of(ProblemKind.NOT_VISIBLE, ProblemKind.SUSPENDED, ProblemKind.STALE)
                .flatMap(kind -> new Problems(tx).open(kind).stream())
                .collect(toMap(Problem::key, problem -> problem));
    }

    /** The transitions that follow from a read which has been recorded. */
    static List<Transition> of(Tx tx, WatchList watchList, ScopePollers pollers, ScopePoller poller) {
        HealthDiff diff = new HealthDiff(tx, watchList, pollers, poller);

        List<TableName> missing = new ArrayList<>();
        for (WatchedTable key : pollers.watchedBy(poller, watchList)) {
            // A dynamic table that is watched under both signals is judged once.
            boolean twin =
                    key.signal() == Signal.COMMIT && watchList.watches(new WatchedTable(key.table(), Signal.REFRESH));
            if (!twin) {
                poller.listing(key.table())
                        .ifPresentOrElse(table -> diff.listed(table), () -> missing.add(key.table()));
            }
        }
        diff.missing(missing);
        diff.judgeIdleDownstream();
        return diff.transitions;
    }

    private void missing(List<TableName> tables) {
        for (StoredTable stored : new StoredTables(tx).of(tables)) {
            if (stored.signal() == poller.signal()
                    && stored.reading() instanceof TableState.Absent
                    && !stored.dismissed()) {
                String detail =
                        "It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it.";
                begin(ProblemKind.NOT_VISIBLE, stored.table(), stored.since(), detail);
            }
        }
    }

    private void listed(ListedTable table) {
        if (table.reading() instanceof TableState.Unreachable) {
            return;
        }
        TableName name = table.name();
        end(ProblemKind.NOT_VISIBLE, name);
        if (table.suspended()) {
            begin(ProblemKind.SUSPENDED, name, readAt, SuspensionAdvice.of(""));
        } else {
            end(ProblemKind.SUSPENDED, name);
        }
        Duration limit = watchList
                .staleAfter(new WatchedTable(name, Signal.REFRESH))
                .orElseGet(() -> defaultStaleAfter(table.targetLag()));
        if (limit == null && table.lagIsDownstream() && byRefresh(table, SHORTEST_DEFAULT_STALE_AFTER) != null) {
            idleDownstream.add(table);
        } else {
            judgeAge(table, limit);
        }
    }

    /** A table whose lag is DOWNSTREAM has no pace of its own, so it is held to the pace that it has kept lately. */
    private void judgeIdleDownstream() {
        Map<TableName, Duration> limits = new HashMap<>();
        for (StoredTable stored : new StoredTables(tx)
                .of(idleDownstream.stream().map(ListedTable::name).toList())) {
            if (stored.signal() == Signal.REFRESH) {
                stored.longestGap().ifPresent(gap -> limits.put(stored.table(), defaultStaleAfter(gap)));
            }
        }
        idleDownstream.forEach(table -> judgeAge(table, limits.getOrDefault(table.name(), UNTIL_A_GAP_IS_KNOWN)));
    }

    private void judgeAge(ListedTable table, @Nullable Duration limit) {
        Staleness stale = byRefresh(table, limit);
        if (stale == null) {
            stale = byCommit(table.name());
        }
        if (stale != null) {
            begin(
                    ProblemKind.STALE,
                    table.name(),
                    stale.from(),
                    "Its data is more than " + Durations.format(stale.limit()) + " old.");
        } else if (table.reading() instanceof TableState.Filled && !commitsUnknown(table.name())) {
            end(ProblemKind.STALE, table.name());
        }
    }

    private @Nullable Staleness byRefresh(ListedTable table, @Nullable Duration limit) {
        Instant data = table.dataTimestamp().orElse(null);
        return data == null || limit == null ? null : passed(data, limit);
    }

    /** A commit token is no time, so a table is as fresh as our first sight of its token. */
    private @Nullable Staleness byCommit(TableName table) {
        Duration limit = commitLimit(table).orElse(null);
        if (limit == null || commitsUnknown(table)) {
            return null;
        }
        return new StoredTables(tx)
                .of(List.of(table)).stream()
                        .filter(stored -> stored.signal() == Signal.COMMIT)
                        .findFirst()
                        .map(stored -> passed(stored.since(), limit))
                        .orElse(null);
    }

    private Optional<Duration> commitLimit(TableName table) {
        return watchList.staleAfter(new WatchedTable(table, Signal.COMMIT));
    }

    private boolean commitsUnknown(TableName table) {
        return commitLimit(table).isPresent()
                && !(pollers.of(table, Signal.COMMIT).reading(table) instanceof TableState.Filled);
    }

    /** Null while data of that time is within the limit. */
    private @Nullable Staleness passed(Instant data, Duration limit) {
        Instant from = data.plus(limit);
        return readAt.isAfter(from) ? new Staleness(from, limit) : null;
    }

    private static @Nullable Duration defaultStaleAfter(@Nullable Duration lag) {
        return lag == null ? null : Collections.max(List.of(lag.plus(lag), SHORTEST_DEFAULT_STALE_AFTER));
    }

    private void begin(ProblemKind kind, TableName table, Instant since, String detail) {
        Problem problem = Problem.of(kind, table.toString(), since, detail);
        if (!open.containsKey(problem.key())) {
            transitions.add(new Transition(problem, true));
        }
    }

    private void end(ProblemKind kind, TableName table) {
        Problem problem = open.isEmpty() ? null : open.get(new Problem.Key(kind, table.toString()));
        if (problem != null) {
            transitions.add(new Transition(problem, false));
        }
    }
}
