package dev.landed.simulation;

import static dev.landed.simulation.Invariant.IN_TIME_OR_TOLD;
import static dev.landed.simulation.Invariant.ONCE_PER_TICK;

import dev.landed.event.AlertData;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.LandedData;
import dev.landed.event.LandedTable;
import dev.landed.event.StoredEvent;
import dev.landed.problem.ProblemKind;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.store.Tx;
import dev.landed.trigger.Almanac;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Holds the stored events and alerts against what an {@link Almanac} says of ticks, windows and deadlines. */
final class TimeAuditor {
    static final String BOTH = "both";
    static final String CHANGE = "change";
    static final String WINDOWED = "windowed";
    static final String JOB = "score";
    static final List<String> TRIGGERS = List.of(BOTH, CHANGE, WINDOWED);
    static final Duration TIME_TO_TELL = Duration.ofSeconds(10);

    /** One trigger's rules, of which each trigger uses only some. */
    record Rules(
            Almanac.Ticks cutoff,
            NavigableMap<Instant, LocalDateTime> ticks,
            String deadline,
            String jobDeadline,
            Almanac.Hours window) {}

    /** A tick that a trigger, or the job, owes. */
    private record Owed(String by, Instant tick) {}

    private final Almanac almanac;
    private final List<Event> jobEvents = new ArrayList<>();
    private final Map<String, Almanac.Ticks> cutoffs = new HashMap<>();
    private final Map<String, Instant> usedThrough = new HashMap<>();
    private final Map<String, Instant> judgedThrough = new HashMap<>();
    private final Map<String, Long> rowsAnnounced = new HashMap<>();

    /** For each trigger and the job, when each tick was first served by an event or a run of its own. */
    private final Map<String, NavigableMap<Instant, Instant>> served = new HashMap<>();

    private final Set<Owed> mayBeTold = new HashSet<>();
    private final Map<Owed, Instant> mustBeTold = new HashMap<>();
    private final Set<Owed> open = new HashSet<>();
    private final Map<Owed, Instant> mustClose = new HashMap<>();
    private int alerts;
    private long position;

    TimeAuditor(Almanac almanac) {
        this.almanac = almanac;
    }

    List<Event> jobEvents() {
        return jobEvents;
    }

    int alerts() {
        return alerts;
    }

    void succeeded(Event event, Instant now) {
        served(JOB).putIfAbsent(event.landedData().cutoff(), now);
    }

    /** {@code reads} are what the daemon knew before it began to step, and what it knows now. */
    void atRest(
            Tx tx,
            Map<String, Rules> rules,
            Set<String> paused,
            List<Map<TableName, TableState.Filled>> reads,
            Instant now) {
        rules.forEach((trigger, own) -> {
            if (!own.cutoff().equals(cutoffs.put(trigger, own.cutoff()))) {
                usedThrough.put(trigger, now);
                (trigger.equals(BOTH) ? List.of(BOTH, JOB) : List.of(trigger))
                        .forEach(by -> judgedThrough.put(by, now));
            }
        });
        Instant excusedBefore = unchangedThrough(reads.get(0), paused);
        List<Event> events = new ArrayList<>();
        for (StoredEvent stored : new Events(tx).since(Instant.EPOCH, position, Integer.MAX_VALUE)) {
            position = stored.position();
            events.add(stored.event());
        }
        events.stream().filter(Event::landed).forEach(event -> landed(event, rules.get(event.subject())));
        rules.forEach((trigger, own) -> ONCE_PER_TICK.check(
                paused.contains(trigger) || !owesAnEvent(trigger, own, reads.get(1), now),
                "%s has not fired for %s at %s",
                trigger,
                reads.get(1),
                now));

        judge(BOTH, rules.get(BOTH), List.of(Instant.MIN), now);
        judge(JOB, rules.get(BOTH), List.of(Instant.MIN), now);
        judge(CHANGE, rules.get(CHANGE), List.of(excusedBefore, unchangedThrough(reads.get(1), paused)), now);
        for (Event event : events) {
            if (event.data() instanceof AlertData alert && alert.problem() == ProblemKind.LATE) {
                told(
                        event.type().equals(Event.ALERT_OPENED),
                        new Owed(alert.job() == null ? alert.subject() : JOB, alert.cutoff()));
            }
        }
        open.stream().filter(owed -> firstServed(owed).isPresent()).forEach(owed -> mustClose.putIfAbsent(owed, now));
        mustBeTold.forEach((owed, since) ->
                IN_TIME_OR_TOLD.check(now.isBefore(since.plus(TIME_TO_TELL)), "%s was missed in silence", owed));
        mustClose.forEach((owed, since) -> IN_TIME_OR_TOLD.check(
                now.isBefore(since.plus(TIME_TO_TELL)), "%s is served, and its alert is open", owed));
    }

    private void landed(Event event, Rules rules) {
        LandedData data = event.landedData();
        String trigger = event.subject();
        Instant oldest = data.tables().stream()
                .map(LandedTable::dataTimestamp)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        ONCE_PER_TICK.check(
                rules.ticks().floorKey(oldest).equals(data.cutoff()),
                "%s fired for %s on data of %s",
                trigger,
                data.cutoff(),
                oldest);
        ONCE_PER_TICK.check(
                event.sequence() == 1 || data.cutoff().isAfter(usedThrough.get(trigger)),
                "%s fired for %s, which was used up",
                trigger,
                data.cutoff());
        ONCE_PER_TICK.check(
                inside(trigger, rules, event.time()),
                "%s fired at %s, outside %s",
                trigger,
                event.time(),
                rules.window().text());
        usedThrough.merge(trigger, data.cutoff(), (one, other) -> one.isAfter(other) ? one : other);
        served(trigger).putIfAbsent(data.cutoff(), event.time());
        rowsAnnounced.put(trigger, data.tables().get(0).rows());
        if (trigger.equals(BOTH)) {
            jobEvents.add(event);
        }
    }

    private boolean owesAnEvent(String trigger, Rules rules, Map<TableName, TableState.Filled> read, Instant now) {
        Instant tick = rules.ticks().higherKey(usedThrough.get(trigger));
        return !read.isEmpty()
                && inside(trigger, rules, now)
                && (trigger.equals(BOTH) ? Stream.of(Setup.A, Setup.B) : Stream.of(Setup.A))
                        .noneMatch(table ->
                                read.get(table).dataTimestamp().orElseThrow().isBefore(tick))
                && !(trigger.equals(CHANGE) && read.get(Setup.A).rows().equals(rowsAnnounced.get(CHANGE)));
    }

    private boolean inside(String trigger, Rules rules, Instant time) {
        return !trigger.equals(WINDOWED) || almanac.open(rules.window(), time);
    }

    /** How far a read shows the data to have come with no change since the last event. */
    private Instant unchangedThrough(Map<TableName, TableState.Filled> read, Set<String> paused) {
        TableState.Filled table = read.get(Setup.A);
        return table != null && !paused.contains(CHANGE) && table.rows().equals(rowsAnnounced.get(CHANGE))
                ? table.dataTimestamp().orElseThrow()
                : Instant.MIN;
    }

    /** A read, an event and a judgement that fall in one millisecond may come in any order, so either answer is right. {@code excusedThrough} is by the read before this moment, and then by the latest, which is no excuse once it has made an event. */
    private void judge(String by, Rules rules, List<Instant> excusedThrough, Instant now) {
        for (Map.Entry<Instant, LocalDateTime> tick :
                rules.ticks().tailMap(judgedThrough.get(by), false).entrySet()) {
            Instant due = almanac.due(
                    tick.getKey(), tick.getValue(), by.equals(JOB) ? rules.jobDeadline() : rules.deadline());
            if (due.isAfter(now)) {
                return;
            }
            Owed owed = new Owed(by, tick.getKey());
            Instant at = firstServed(owed).orElse(Instant.MAX);
            boolean cameLate = !at.isBefore(due) && !at.equals(Instant.MAX);
            if (cameLate || (at.isAfter(due) && excusedThrough.stream().anyMatch(owed.tick()::isAfter))) {
                mayBeTold.add(owed);
            }
            if (at.isAfter(due)
                    && excusedThrough.stream().limit(cameLate ? 1 : 2).allMatch(owed.tick()::isAfter)) {
                mustBeTold.put(owed, now);
            }
            judgedThrough.put(by, owed.tick());
        }
    }

    private void told(boolean opens, Owed owed) {
        if (opens) {
            IN_TIME_OR_TOLD.check(mayBeTold.remove(owed), "%s was raised falsely, or twice", owed);
            mustBeTold.remove(owed);
            open.add(owed);
            alerts++;
        } else {
            IN_TIME_OR_TOLD.check(
                    open.remove(owed)
                            && (owed.by().equals(CHANGE) || firstServed(owed).isPresent()),
                    "%s recovered, and is not served",
                    owed);
            mustClose.remove(owed);
        }
    }

    private Optional<Instant> firstServed(Owed owed) {
        return served(owed.by()).tailMap(owed.tick()).values().stream().min(Comparator.naturalOrder());
    }

    private NavigableMap<Instant, Instant> served(String by) {
        return served.computeIfAbsent(by, key -> new TreeMap<>());
    }
}
