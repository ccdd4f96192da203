package dev.landed.alert;

import static java.util.stream.Collectors.groupingBy;

import dev.landed.base.time.Durations;
import dev.landed.poll.ScopePoller;
import dev.landed.poll.ScopePollers;
import dev.landed.poll.StoredTable;
import dev.landed.poll.StoredTables;
import dev.landed.problem.Faults;
import dev.landed.problem.Incident;
import dev.landed.problem.Incidents;
import dev.landed.problem.Problem;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares one read of a scope with the open incidents, and finds those that begin and those that end. */
final class HealthDiff {
    /** Rebuilds and networks flicker, so a table must be missing, or a scope unreadable, for this long. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    private static final Duration SHORTEST_DEFAULT_STALE_AFTER = Duration.ofMinutes(5);

    private final Tx tx;
    private final WatchList watchList;
    private final ScopePollers pollers;
    private final ScopePoller poller;
    private final Instant readAt;
    private final Map<String, List<Incident>> open;
    private final List<Transition> transitions = new ArrayList<>();

    record Transition(
            Incident incident, boolean begins, @Nullable Instant dataTimestamp) {}

    /** When a table turned stale under one limit. */
    private record Staleness(Instant from, Duration limit) {}

    private HealthDiff(Tx tx, WatchList watchList, ScopePollers pollers, ScopePoller poller) {
        this.pollers = pollers;
        this.tx = tx;
        this.watchList = watchList;
        this.poller = poller;
        readAt = poller.lastRead().at();
        open = new Incidents(tx).all().stream().collect(groupingBy(Incident::subject));
    }

    /** The transitions that follow from a read which has been recorded. */
    static List<Transition> of(Tx tx, WatchList watchList, ScopePollers pollers, ScopePoller poller) {
        HealthDiff diff = new HealthDiff(tx, watchList, pollers, poller);
        diff.scope();
        if (poller.outage().isEmpty()) {
            List<TableName> missing = new ArrayList<>();
            for (WatchedTable key : pollers.watchedBy(poller, watchList)) {
                // A dynamic table that is watched under both signals is judged once.
                boolean twin = key.signal() == Signal.COMMIT
                        && watchList.watches(new WatchedTable(key.table(), Signal.REFRESH));
                if (!twin) {
                    poller.listing(key.table())
                            .ifPresentOrElse(table -> diff.listed(table), () -> missing.add(key.table()));
                }
            }
            diff.missing(missing);
        }
        return diff.transitions;
    }

    private void scope() {
        String subject = Incident.subjectOfScope(poller.name());
        Optional<Faults.Fault> fault = new Faults(tx).find(Faults.Kind.SCOPE, poller.name());
        if (fault.isEmpty()) {
            end(subject, Problem.UNREACHABLE, null);
        } else if (pastGrace(fault.get().since())) {
            begin(
                    new Incident(
                            subject,
                            Problem.UNREACHABLE,
                            fault.get().since(),
                            fault.get().message()),
                    null);
        }
    }

    private void missing(List<TableName> tables) {
        for (StoredTable stored : new StoredTables(tx).of(tables)) {
            if (stored.signal() == poller.signal()
                    && stored.reading() instanceof TableState.Absent
                    && pastGrace(stored.since())) {
                String detail =
                        "It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it.";
                begin(
                        new Incident(Incident.subjectOf(stored.table()), Problem.NOT_VISIBLE, stored.since(), detail),
                        null);
            }
        }
    }

    private void listed(ListedTable table) {
        if (table.reading() instanceof TableState.Unreachable) {
            return;
        }
        Instant dataTimestamp = table.dataTimestamp().orElse(null);
        Staleness stale = byRefresh(table);
        if (stale == null) {
            stale = byCommit(table.name());
        }
        if (open.isEmpty() && !table.suspended() && stale == null) {
            return;
        }
        String subject = Incident.subjectOf(table.name());
        end(subject, Problem.NOT_VISIBLE, dataTimestamp);
        if (table.suspended()) {
            begin(new Incident(subject, Problem.SUSPENDED, readAt, SuspensionAdvice.of("")), dataTimestamp);
        } else {
            end(subject, Problem.SUSPENDED, dataTimestamp);
        }
        if (stale != null) {
            String detail = "Its data is more than " + Durations.format(stale.limit()) + " old.";
            begin(new Incident(subject, Problem.STALE, stale.from(), detail), dataTimestamp);
        } else if (table.reading() instanceof TableState.Filled && !commitsUnknown(table.name())) {
            end(subject, Problem.STALE, dataTimestamp);
        }
    }

    private @Nullable Staleness byRefresh(ListedTable table) {
        Instant data = table.dataTimestamp().orElse(null);
        Optional<Duration> given = watchList.staleAfter(new WatchedTable(table.name(), Signal.REFRESH));
        Duration limit = given.isPresent() ? given.get() : defaultStaleAfter(table.targetLag());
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

    private boolean pastGrace(Instant since) {
        return !poller.finishedAt().isBefore(since.plus(GRACE));
    }

    private void begin(Incident incident, @Nullable Instant dataTimestamp) {
        if (find(incident.subject(), incident.problem()).isEmpty()) {
            transitions.add(new Transition(incident, true, dataTimestamp));
        }
    }

    private void end(String subject, Problem problem, @Nullable Instant dataTimestamp) {
        find(subject, problem).ifPresent(incident -> transitions.add(new Transition(incident, false, dataTimestamp)));
    }

    private Optional<Incident> find(String subject, Problem problem) {
        return open.getOrDefault(subject, List.of()).stream()
                .filter(incident -> incident.problem() == problem)
                .findFirst();
    }
}
