package dev.landed.simulation;

import static dev.landed.simulation.Invariant.IN_TIME_OR_TOLD;
import static dev.landed.simulation.Invariant.NO_INTERVAL_SKIPPED;
import static dev.landed.simulation.Invariant.TOLD_AND_TRULY;
import static java.util.stream.Collectors.toSet;

import dev.landed.event.AlertData;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.LandedData;
import dev.landed.event.LandedInterval;
import dev.landed.event.LandedTable;
import dev.landed.event.StoredEvent;
import dev.landed.explain.IntervalPage;
import dev.landed.job.JobIntervals;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.store.Tx;
import dev.landed.trigger.Almanac;
import dev.landed.trigger.Intervals;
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
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Holds the stored events, alerts and intervals against what an {@link Almanac} says of ticks, windows and deadlines. */
final class TimeAuditor {
    static final String BOTH = "both";
    static final String CHANGE = "change";
    static final String WINDOWED = "windowed";
    static final String JOB = "score";
    static final List<String> TRIGGERS = List.of(BOTH, CHANGE, WINDOWED);
    static final Duration TIME_TO_TELL = Duration.ofSeconds(45);

    /** One trigger's rules, of which each trigger uses only some. */
    record Rules(
            Almanac almanac,
            Almanac.Ticks cutoff,
            NavigableMap<Instant, LocalDateTime> ticks,
            String deadline,
            String jobDeadline,
            Almanac.Hours window) {}

    /** A tick that a trigger, or the job, owes. */
    private record Owed(String by, Instant tick) {}

    /** The data timestamps of the refreshes of the first table that wrote to it. */
    final NavigableSet<Instant> writes = new TreeSet<>();

    private final Map<String, List<?>> cutoffs = new HashMap<>();
    private final Map<String, Instant> usedThrough = new HashMap<>();
    private final Map<String, Instant> judgedThrough = new HashMap<>();
    private Instant changeAnnounced = Instant.MIN;

    /** By the end of their intervals: the events that the job is given, when each first succeeded, and those that failed last. */
    private final NavigableMap<Instant, Event> jobEvents = new TreeMap<>();

    private final Map<Instant, Instant> succeeded = new HashMap<>();
    private final Set<Instant> failed = new HashSet<>();
    private final Set<Owed> mayBeTold = new HashSet<>();
    private final Map<Owed, Instant> mustBeTold = new HashMap<>();
    private final Set<Owed> open = new HashSet<>();
    private final Map<Owed, Instant> mustClose = new HashMap<>();
    private int alerts;
    private long position;

    /** The job's events that have yet to succeed, oldest first. */
    List<Event> unfinished() {
        return jobEvents.entrySet().stream()
                .filter(one -> !succeeded.containsKey(one.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    int alerts() {
        return alerts;
    }

    void reported(Event event, boolean success, Instant now) {
        Instant end = event.landedData().cutoff();
        if (success) {
            succeeded.put(end, now);
            failed.remove(end);
        } else {
            failed.add(end);
        }
    }

    /** {@code read} is what the daemon's last read showed. */
    void atRest(
            Tx tx, Map<String, Rules> rules, Set<String> paused, Map<TableName, TableState.Filled> read, Instant now) {
        if (!List.of(rules.get(BOTH).almanac(), rules.get(BOTH).cutoff())
                .equals(cutoffs.put(
                        BOTH, List.of(rules.get(BOTH).almanac(), rules.get(BOTH).cutoff())))) {
            List.of(BOTH, JOB).forEach(by -> judgedThrough.put(by, now));
        }
        List<Event> events = new ArrayList<>();
        for (StoredEvent stored : new Events(tx).after(position, Integer.MAX_VALUE)) {
            position = stored.position();
            events.add(stored.event());
        }
        events.stream().filter(Event::landed).forEach(event -> landed(tx, event, rules.get(event.subject())));
        passOverUnchanged(tx);
        rules.forEach((trigger, own) -> NO_INTERVAL_SKIPPED.check(
                paused.contains(trigger) || !owesAnEvent(trigger, own, read, now),
                "%s has not fired for %s at %s",
                trigger,
                read,
                now));
        judge(BOTH, rules.get(BOTH), now);
        judge(JOB, rules.get(BOTH), now);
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
        Set<Instant> problems = new Problems(tx)
                .open(ProblemKind.JOB_FAILED).stream()
                        .map(problem -> problem.key().cutoff())
                        .collect(toSet());
        NO_INTERVAL_SKIPPED.check(problems.equals(failed), "%s have failed, and %s are problems", failed, problems);
    }

    /** What {@code landed intervals} lists, from the first one on. */
    void listed(List<IntervalPage.Row> rows, Rules rules, Instant now) {
        Instant through =
                jobEvents.firstEntry().getValue().landedData().interval().start();
        for (IntervalPage.Row row : rows) {
            NO_INTERVAL_SKIPPED.check(row.start().equals(through), "%s does not start at %s", row, through);
            through = row.end();
            JobIntervals.State state = succeeded.containsKey(through)
                    ? JobIntervals.State.DONE
                    : failed.contains(through) ? JobIntervals.State.FAILED : JobIntervals.State.OWED;
            NO_INTERVAL_SKIPPED.check(row.jobs().get(JOB).state() == state, "%s is %s", row, state);
        }
        NO_INTERVAL_SKIPPED.check(
                rules.ticks().higherKey(through).isAfter(now), "the list ends at %s, and it is %s", through, now);
    }

    private void landed(Tx tx, Event event, Rules rules) {
        LandedData data = event.landedData();
        String trigger = event.subject();
        LandedInterval interval = data.interval();
        Instant oldest = data.tables().stream()
                .map(LandedTable::dataTimestamp)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        if (trigger.equals(CHANGE)) {
            passOverUnchanged(tx);
            changeAnnounced = oldest;
        }
        Instant start = usedThrough.getOrDefault(
                trigger, rules.ticks().lowerKey(rules.ticks().floorKey(oldest)));
        NO_INTERVAL_SKIPPED.check(
                interval.start().equals(start)
                        && interval.end().equals(rules.ticks().higherKey(start)),
                "%s fired for %s, and not for the one from %s",
                trigger,
                interval,
                start);
        NO_INTERVAL_SKIPPED.check(
                !interval.end().isAfter(oldest), "%s fired for %s on data of %s", trigger, interval, oldest);
        NO_INTERVAL_SKIPPED.check(
                inside(trigger, rules, event.time()),
                "%s fired at %s, outside %s",
                trigger,
                event.time(),
                rules.window().text());
        usedThrough.put(trigger, interval.end());
        if (trigger.equals(BOTH)) {
            jobEvents.put(interval.end(), event);
        }
    }

    /** Follows the intervals that the record calls unchanged, and checks that they were. */
    private void passOverUnchanged(Tx tx) {
        for (Intervals.Entry entry : usedThrough.containsKey(CHANGE)
                ? new Intervals(tx)
                        .between(
                                CHANGE,
                                usedThrough.get(CHANGE),
                                usedThrough.get(CHANGE).plus(Duration.ofDays(999)))
                : List.<Intervals.Entry>of()) {
            if (entry.event() != null) {
                return;
            }
            Instant write = writes.higher(changeAnnounced);
            NO_INTERVAL_SKIPPED.check(
                    entry.interval().start().equals(usedThrough.get(CHANGE))
                            && (write == null || write.isAfter(entry.interval().end())),
                    "%s was skipped, with a write at %s",
                    entry,
                    write);
            usedThrough.put(CHANGE, entry.interval().end());
        }
    }

    /** A write in place takes a round of history to find, so an event of the trigger that fires on change is owed only at the end. */
    private boolean owesAnEvent(String trigger, Rules rules, Map<TableName, TableState.Filled> read, Instant now) {
        Instant tick =
                usedThrough.containsKey(trigger) ? rules.ticks().higherKey(usedThrough.get(trigger)) : Instant.MIN;
        return !read.isEmpty()
                && inside(trigger, rules, now)
                && !trigger.equals(CHANGE)
                && (trigger.equals(BOTH) ? Stream.of(Setup.A, Setup.B) : Stream.of(Setup.A))
                        .noneMatch(table ->
                                read.get(table).dataTimestamp().orElseThrow().isBefore(tick));
    }

    /** After some rounds of history with nothing in their way. */
    void atTheEnd(Rules change, Instant data) {
        NO_INTERVAL_SKIPPED.check(
                change.ticks().higherKey(usedThrough.get(CHANGE)).isAfter(data),
                "%s stopped at %s, with data of %s",
                CHANGE,
                usedThrough.get(CHANGE),
                data);
    }

    private static boolean inside(String trigger, Rules rules, Instant time) {
        return !trigger.equals(WINDOWED) || rules.almanac().open(rules.window(), time);
    }

    /** An event and a judgement that fall in one millisecond may come in either order, so either answer is right. */
    private void judge(String by, Rules rules, Instant now) {
        for (Map.Entry<Instant, LocalDateTime> tick :
                rules.ticks().tailMap(judgedThrough.get(by), false).entrySet()) {
            Instant due = rules.almanac()
                    .due(tick.getKey(), tick.getValue(), by.equals(JOB) ? rules.jobDeadline() : rules.deadline());
            if (due.isAfter(now)) {
                return;
            }
            Owed owed = new Owed(by, tick.getKey());
            Instant at = firstServed(owed).orElse(Instant.MAX);
            if (!at.isBefore(due)) {
                mayBeTold.add(owed);
            }
            if (at.isAfter(due)) {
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
            TOLD_AND_TRULY.check(
                    open.remove(owed) && firstServed(owed).isPresent(), "%s recovered, and is not served", owed);
            mustClose.remove(owed);
        }
    }

    /** By the event of the interval that holds the tick or, for the job, by that interval's own success. */
    private Optional<Instant> firstServed(Owed owed) {
        return Optional.ofNullable(jobEvents.ceilingEntry(owed.tick()))
                .map(holder -> owed.by().equals(JOB)
                        ? succeeded.get(holder.getKey())
                        : holder.getValue().time());
    }
}
