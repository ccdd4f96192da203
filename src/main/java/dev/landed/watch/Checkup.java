package dev.landed.watch;

import static java.util.stream.Collectors.groupingBy;

import dev.landed.event.Incident;
import dev.landed.store.Faults;
import dev.landed.store.Sighting;
import dev.landed.store.Sightings;
import dev.landed.store.Tx;
import dev.landed.trigger.Durations;
import dev.landed.trigger.Observation;
import dev.landed.trigger.Problem;
import dev.landed.trigger.Reading;
import dev.landed.trigger.Signal;
import dev.landed.trigger.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares one read of a scope with the open incidents, and finds those that begin and those that end. */
final class Checkup {
    /** Rebuilds and networks flicker, so a table must be missing, or a scope unreadable, for this long. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    private static final Duration SHORTEST_DEFAULT_STALE_AFTER = Duration.ofMinutes(5);

    private final Tx tx;
    private final Roster roster;
    private final Feed feed;
    private final Instant readAt;
    private final Map<String, List<Incident>> open;
    private final List<Transition> transitions = new ArrayList<>();

    record Transition(
            Incident incident, boolean begins, @Nullable Instant dataTimestamp) {}

    private Checkup(Tx tx, Roster roster, Feed feed) {
        this.tx = tx;
        this.roster = roster;
        this.feed = feed;
        readAt = feed.lastRead().at();
        open = tx.incidents().all().stream().collect(groupingBy(Incident::subject));
    }

    /** The transitions that follow from a read which has been recorded. */
    static List<Transition> of(Tx tx, Roster roster, Feeds feeds, Feed feed) {
        Checkup checkup = new Checkup(tx, roster, feed);
        checkup.scope();
        if (feed.outage().isEmpty()) {
            List<TableName> missing = new ArrayList<>();
            for (Sightings.Key key : roster.watched()) {
                // A dynamic table that is watched under both signals is judged once.
                boolean twin =
                        key.signal() == Signal.COMMIT && roster.watches(new Sightings.Key(key.table(), Signal.REFRESH));
                if (!twin && feeds.of(key.table(), key.signal()).equals(feed)) {
                    feed.observation(key.table())
                            .ifPresentOrElse(table -> checkup.listed(key, table), () -> missing.add(key.table()));
                }
            }
            checkup.missing(missing);
        }
        return checkup.transitions;
    }

    private void scope() {
        String subject = Incident.subjectOfScope(feed.name());
        Optional<Faults.Fault> fault = tx.faults().find(Faults.Kind.SCOPE, feed.name());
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
        for (Sighting sighting : tx.sightings().of(tables)) {
            if (sighting.signal() == feed.signal()
                    && sighting.reading() instanceof Reading.Absent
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

    private void listed(Sightings.Key key, Observation table) {
        Instant dataTimestamp = table.dataTimestamp().orElse(null);
        Optional<Duration> limit = roster.staleAfter(key).or(() -> defaultStaleAfter(table));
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
        } else if (table.reading() instanceof Reading.Filled) {
            end(subject, Problem.STALE, dataTimestamp);
        }
    }

    /** A commit token is no time, so a plain table is as fresh as our first sight of its token. */
    private Optional<Instant> freshAt(Sightings.Key key, Observation table) {
        if (key.signal() == Signal.REFRESH) {
            return table.dataTimestamp();
        }
        return tx.sightings().of(List.of(key.table())).stream()
                .filter(sighting -> sighting.signal() == Signal.COMMIT)
                .map(Sighting::since)
                .findFirst();
    }

    private static Optional<Duration> defaultStaleAfter(Observation table) {
        return Optional.ofNullable(table.targetLag())
                .map(lag -> Collections.max(List.of(lag.multipliedBy(2), SHORTEST_DEFAULT_STALE_AFTER)));
    }

    private boolean pastGrace(Instant since) {
        return !feed.finishedAt().isBefore(since.plus(GRACE));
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
