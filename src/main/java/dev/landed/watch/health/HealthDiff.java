package dev.landed.watch.health;

import static java.util.stream.Collectors.groupingBy;

import dev.landed.event.Incident;
import dev.landed.store.Faults;
import dev.landed.store.StoredTable;
import dev.landed.store.StoredTables;
import dev.landed.store.Tx;
import dev.landed.table.ListedTable;
import dev.landed.table.Signal;
import dev.landed.table.TableName;
import dev.landed.table.TableState;
import dev.landed.time.Durations;
import dev.landed.trigger.Problem;
import dev.landed.watch.poll.ScopePoller;
import dev.landed.watch.poll.ScopePollers;
import dev.landed.watch.poll.WatchList;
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
    private final ScopePoller poller;
    private final Instant readAt;
    private final Map<String, List<Incident>> open;
    private final List<Transition> transitions = new ArrayList<>();

    record Transition(
            Incident incident, boolean begins, @Nullable Instant dataTimestamp) {}

    private HealthDiff(Tx tx, WatchList watchList, ScopePoller poller) {
        this.tx = tx;
        this.watchList = watchList;
        this.poller = poller;
        readAt = poller.lastRead().at();
        open = tx.incidents().all().stream().collect(groupingBy(Incident::subject));
    }

    /** The transitions that follow from a read which has been recorded. */
    static List<Transition> of(Tx tx, WatchList watchList, ScopePollers pollers, ScopePoller poller) {
        HealthDiff checkup = new HealthDiff(tx, watchList, poller);
        checkup.scope();
        if (poller.outage().isEmpty()) {
            List<TableName> missing = new ArrayList<>();
            for (StoredTables.Key key : watchList.watched()) {
                // A dynamic table that is watched under both signals is judged once.
                boolean twin = key.signal() == Signal.COMMIT
                        && watchList.watches(new StoredTables.Key(key.table(), Signal.REFRESH));
                if (!twin && pollers.of(key.table(), key.signal()).equals(poller)) {
                    poller.observation(key.table())
                            .ifPresentOrElse(table -> checkup.listed(key, table), () -> missing.add(key.table()));
                }
            }
            checkup.missing(missing);
        }
        return checkup.transitions;
    }

    private void scope() {
        String subject = Incident.subjectOfScope(poller.name());
        Optional<Faults.Fault> fault = tx.faults().find(Faults.Kind.SCOPE, poller.name());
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
        for (StoredTable sighting : tx.tables().of(tables)) {
            if (sighting.signal() == poller.signal()
                    && sighting.reading() instanceof TableState.Absent
                    && pastGrace(sighting.since())) {
                String detail =
                        "It is not visible. It was dropped or renamed, its name is misspelt, or the role lacks a grant on it.";
                begin(
                        new Incident(
                                Incident.subjectOf(sighting.table()), Problem.NOT_VISIBLE, sighting.since(), detail),
                        null);
            }
        }
    }

    private void listed(StoredTables.Key key, ListedTable table) {
        Instant dataTimestamp = table.dataTimestamp().orElse(null);
        Optional<Duration> limit = watchList.staleAfter(key).or(() -> defaultStaleAfter(table));
        Optional<Instant> staleSince = limit.flatMap(
                        after -> freshAt(key, table).map(fresh -> fresh.plus(after)))
                .filter(readAt::isAfter);
        if (open.isEmpty() && !table.suspended() && staleSince.isEmpty()) {
            return;
        }
        String subject = Incident.subjectOf(table.name());
        end(subject, Problem.NOT_VISIBLE, dataTimestamp);
        if (table.suspended()) {
            begin(new Incident(subject, Problem.SUSPENDED, readAt, SuspensionAdvice.of("")), dataTimestamp);
        } else {
            end(subject, Problem.SUSPENDED, dataTimestamp);
        }
        if (staleSince.isPresent()) {
            String detail = "Its data is more than " + Durations.format(limit.orElseThrow()) + " old.";
            begin(new Incident(subject, Problem.STALE, staleSince.get(), detail), dataTimestamp);
        } else if (table.reading() instanceof TableState.Filled) {
            end(subject, Problem.STALE, dataTimestamp);
        }
    }

    /** A commit token is no time, so a plain table is as fresh as our first sight of its token. */
    private Optional<Instant> freshAt(StoredTables.Key key, ListedTable table) {
        if (key.signal() == Signal.REFRESH) {
            return table.dataTimestamp();
        }
        return tx.tables().of(List.of(key.table())).stream()
                .filter(sighting -> sighting.signal() == Signal.COMMIT)
                .map(StoredTable::since)
                .findFirst();
    }

    private static Optional<Duration> defaultStaleAfter(ListedTable table) {
        return Optional.ofNullable(table.targetLag())
                .map(lag -> Collections.max(List.of(lag.multipliedBy(2), SHORTEST_DEFAULT_STALE_AFTER)));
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
