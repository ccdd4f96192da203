package dev.landed.simulation;

import static dev.landed.simulation.Invariant.IN_ORDER;
import static dev.landed.simulation.Invariant.NEVER_EARLY;
import static dev.landed.simulation.Invariant.NEVER_LOST;
import static dev.landed.simulation.Invariant.NEVER_SILENT;
import static dev.landed.simulation.Invariant.NO_WAREHOUSE;
import static dev.landed.simulation.Invariant.ONE_STATE_ONE_ID;
import static dev.landed.simulation.Invariant.SAME_BYTES;
import static java.util.stream.Collectors.groupingBy;

import dev.landed.config.Config;
import dev.landed.delivery.Deliveries;
import dev.landed.delivery.Delivery;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.LandedData;
import dev.landed.event.RunKey;
import dev.landed.event.StoredEvent;
import dev.landed.problem.ProblemKind;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.store.Tx;
import dev.landed.trigger.Baseline;
import dev.landed.trigger.Baselines;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.CursorEntry;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Reason;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import dev.landed.trigger.Subjects;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Checks the invariants against the store, the subscribers and the truth. */
final class Auditor {
    final CheckAudit checks = new CheckAudit();
    final AlertAuditor alerts =
            new AlertAuditor(ProblemKind.CHECK_FAILED, ProblemKind.NOT_VISIBLE, ProblemKind.SUSPENDED);

    private final boolean warehouse;
    private final Map<String, List<StoredEvent>> events = new TreeMap<>();
    private final Map<String, Map<TableName, Version>> told = new HashMap<>();
    private final Map<List<Object>, String> idOfState = new HashMap<>();
    private final Map<String, List<Object>> stateOfId = new HashMap<>();
    private final Map<List<String>, NavigableSet<Long>> arrivals = new HashMap<>();
    private final Set<Long> unfinished = new TreeSet<>();
    private final Set<Instant> rounds = new TreeSet<>();

    /** Checks that come up inside production code, which would swallow their failure. */
    private final List<Runnable> deferred = new ArrayList<>();

    private final Limits limits = new Limits();
    private Optional<Baseline> baseline = Optional.empty();
    private long position;

    Auditor(boolean warehouse) {
        this.warehouse = warehouse;
    }

    void later(Runnable check) {
        deferred.add(check);
    }

    /** @param lastRead what the replica that took the step had last read */
    void afterStep(Tx tx, Config config, Map<TableName, TableState> lastRead) {
        if (baseline.isEmpty()) {
            limits.listedBeforeBaseline(lastRead);
            baseline = new Baselines(tx).of(config.trigger(Setup.SKIPPING).orElseThrow());
        }
        for (StoredEvent stored : new Events(tx).since(Instant.EPOCH, position, 1_000)) {
            position = stored.position();
            stored(stored, config, lastRead);
        }
        alerts.afterStep(tx);
        deferred.forEach(Runnable::run);
        deferred.clear();

        Set<String> subjects = new TreeSet<>(events.keySet());
        subjects.addAll(new Subjects(tx).names());
        Map<String, Cursor> cursors = new Cursors(tx).of(subjects);
        for (String subject : subjects) {
            long counted = cursors.getOrDefault(subject, Cursor.NONE).sequence();
            int stored = events.getOrDefault(subject, List.of()).size();
            NEVER_LOST.check(counted == stored, "%s has %d events and a cursor at %d", subject, stored, counted);
        }
        deliveries(tx);
    }

    /** For a watcher that has nothing left to do about its reads. */
    void atRest(Tx tx, Config config, Map<TableName, TableState> lastRead, Set<String> everListed) {
        List<Subject> subjects = Setup.subjects(config);
        Map<String, SubjectState> states =
                new Subjects(tx).of(subjects.stream().map(Subject::name).toList());
        for (Subject subject : subjects) {
            SubjectState state = states.get(subject.name());
            if (state == null) {
                NEVER_SILENT.check(
                        subject.trigger().perTable()
                                && (!everListed.contains(subject.name())
                                        || !shown(lastRead.get(
                                                subject.inputs().get(0).name()))),
                        "%s has no state",
                        subject.name());
            } else if (subject.inputs().stream()
                    .anyMatch(input -> lastRead.get(input.name()) instanceof TableState.Unreachable)) {
                NEVER_SILENT.check(
                        Set.of(State.UNREACHABLE, State.PAUSED, State.CHECKING).contains(state.state()),
                        "a read failed, and %s",
                        state);
            }
        }
        everListed.addAll(states.keySet());
    }

    void atTheEnd(Tx tx, Config config, Truth truth) {
        for (Subject subject : Setup.subjects(config)) {
            if (subject.trigger().policy().firstRun() == Policy.FirstRun.SKIP) {
                Cursor cursor = new Cursors(tx).of(subject.name());
                subject.inputs()
                        .forEach(input -> NEVER_LOST.check(
                                cursor.entries().get(input.name()) instanceof CursorEntry.At mark
                                        && mark.table().version().equals(truth.version(input.name())),
                                "%s stopped at %s",
                                subject.name(),
                                cursor));
            } else if (!Setup.CHOOSY.contains(subject.name())) {
                Map<TableName, Version> last = told.getOrDefault(subject.name(), Map.of());
                NEVER_LOST.check(!truth.owes(subject, last), "%s was last told %s", subject.name(), last);
            }
        }
        NEVER_LOST.check(unfinished.isEmpty(), "events at %s never drained", unfinished);
        events.forEach((subject, all) -> {
            NEVER_LOST.check(
                    arrivals("all", subject).size() == all.size(),
                    "all got %s of %s",
                    arrivals("all", subject),
                    subject);
            NEVER_LOST.check(
                    arrivals("latest", subject).contains((long) all.size()),
                    "latest got %s of %s",
                    arrivals("latest", subject),
                    subject);
        });
    }

    /** After refreshes that meet every limit. */
    void limitsAreMet(Config config, Truth truth) {
        for (String name : Setup.CHOOSY) {
            Map<TableName, Version> last = told.getOrDefault(name, Map.of());
            NEVER_LOST.check(
                    !truth.owes(config.trigger(name).orElseThrow().subject(), last), "%s was last told %s", name, last);
        }
    }

    void afterRetention(Tx tx) {
        events.forEach((subject, all) -> all.stream()
                .filter(stored ->
                        !subject.contains("/") && stored.event().landedData().reason() != Reason.RERUN)
                .reduce((older, newer) -> newer)
                .ifPresent(newest -> NEVER_LOST.check(
                        !new Events(tx).at(List.of(newest.position())).isEmpty(),
                        "retention took the newest event of %s",
                        subject)));
        deliveries(tx);
    }

    void arrived(String subscriber, Event event) {
        Event stored =
                events.get(event.subject()).get((int) event.sequence() - 1).event();
        SAME_BYTES.check(
                stored.equals(event) && event.body().contains(event.id()), "%s was sent for %s", event, stored);
        NavigableSet<Long> before = arrivals(subscriber, event.subject());
        long last = before.isEmpty() ? 0 : before.last();
        IN_ORDER.check(
                event.sequence() >= last && (subscriber.equals("latest") || event.sequence() <= last + 1),
                "%s got %d of %s after %d",
                subscriber,
                event.sequence(),
                event.subject(),
                last);
        before.add(event.sequence());
    }

    void warehouseUsed() {
        later(() -> NO_WAREHOUSE.check(warehouse, "no warehouse is named"));
    }

    void historyRound(Instant started) {
        warehouseUsed();
        later(() -> {
            NO_WAREHOUSE.check(
                    rounds.stream()
                            .allMatch(other ->
                                    Duration.between(other, started).abs().compareTo(Setup.HISTORY_INTERVAL) >= 0),
                    "a round at %s is too close to %s",
                    started,
                    rounds);
            rounds.add(started);
        });
    }

    List<StoredEvent> landed() {
        return events.values().stream()
                .flatMap(List::stream)
                .filter(stored -> stored.event().landed())
                .toList();
    }

    boolean drained() {
        return unfinished.isEmpty();
    }

    private void stored(StoredEvent stored, Config config, Map<TableName, TableState> lastRead) {
        Event event = stored.event();
        List<StoredEvent> earlier = events.computeIfAbsent(event.subject(), subject -> new ArrayList<>());
        earlier.add(stored);
        unfinished.add(stored.position());
        IN_ORDER.check(
                event.sequence() == earlier.size(),
                "event %d of %s has sequence %d",
                earlier.size(),
                event.subject(),
                event.sequence());
        if (!(event.data() instanceof LandedData data) || data.reason() == Reason.RERUN) {
            return;
        }
        limits.check(event, data, baseline);
        Map<TableName, Version> versions = new TreeMap<>(data.versions());
        if (data.trigger().equals(Setup.CHECKED)) {
            checks.check(data, config, lastRead);
        } else {
            versions.forEach((name, version) -> NEVER_EARLY.check(
                    lastRead.get(name) instanceof TableState.Filled filled
                            && filled.version().equals(version),
                    "%s names %s, and the last read said %s",
                    event.subject(),
                    version,
                    lastRead.get(name)));
        }

        boolean repeats = versions.equals(told.put(event.subject(), versions));
        ONE_STATE_ONE_ID.check(
                !repeats || data.reason() == Reason.MANUAL || event.subject().equals(Setup.EDITED),
                "%s repeats %s",
                event.subject(),
                versions);
        List<Object> state = List.of(event.subject(), versions);
        ONE_STATE_ONE_ID.check(
                stateOfId.computeIfAbsent(event.id(), id -> state).equals(state), "%s has two states", event.id());
        if (!data.reason().repeatsAState()) {
            ONE_STATE_ONE_ID.check(
                    idOfState.computeIfAbsent(state, key -> event.id()).equals(event.id()), "%s has two ids", state);
            String afresh = RunKey.of(data.trigger(), Map.copyOf(versions), Reason.FIRST_RUN, 1);
            ONE_STATE_ONE_ID.check(afresh.equals(event.id()), "%s would have another id if the store were lost", state);
        }
    }

    private void deliveries(Tx tx) {
        Map<Long, List<Delivery>> byEvent =
                new Deliveries(tx).ofEvents(unfinished).stream().collect(groupingBy(Delivery::event));
        for (long event : List.copyOf(unfinished)) {
            List<Delivery> deliveries = byEvent.getOrDefault(event, List.of());
            NEVER_LOST.check(
                    deliveries.size() == Setup.SUBSCRIBERS.size(),
                    "the event at %d has deliveries %s",
                    event,
                    deliveries);
            for (Delivery delivery : deliveries) {
                if (delivery.status() == Delivery.Status.DELIVERED) {
                    long sequence = events.get(delivery.subject()).stream()
                            .filter(one -> one.position() <= event)
                            .count();
                    NEVER_LOST.check(
                            arrivals(delivery.subscriber(), delivery.subject()).contains(sequence),
                            "%s never arrived",
                            delivery);
                }
            }
            if (deliveries.stream().noneMatch(delivery -> delivery.status() == Delivery.Status.PENDING)) {
                unfinished.remove(event);
            }
        }
    }

    private NavigableSet<Long> arrivals(String subscriber, String subject) {
        return arrivals.computeIfAbsent(List.of(subscriber, subject), key -> new TreeSet<>());
    }

    /** A subject whose table has been absent for the whole retention leaves the listings, until a read shows it again. */
    private static boolean shown(TableState table) {
        return table instanceof TableState.Filled || table instanceof TableState.Unfilled;
    }
}
