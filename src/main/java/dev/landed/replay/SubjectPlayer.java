package dev.landed.replay;

import static java.util.Objects.requireNonNull;

import dev.landed.deadline.DeadlineRule;
import dev.landed.deadline.MissedDeadline;
import dev.landed.event.RunKey;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import dev.landed.trigger.Baseline;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.CursorEntry;
import dev.landed.trigger.Decision;
import dev.landed.trigger.HistoryEvidence;
import dev.landed.trigger.Input;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Movement;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Rule;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Plays one subject's history through {@link Rule} and {@link DeadlineRule}, as a daemon would that started with an empty
 * store and saw every refresh as it landed. The clock leaps from one refresh, timer or deadline to the next.
 */
final class SubjectPlayer {
    /** History has no commits, so a table under {@code requires} that is watched for them is taken to be there. */
    private static final TableState PRESENT =
            new TableState.Filled(new Version.Commit(BigInteger.ZERO), TablePlayer.ROWS, null);

    private final Subject subject;
    private final History history;
    private final Map<TableName, TablePlayer> tables = new HashMap<>();
    private final List<PastEvent> events = new ArrayList<>();
    private final Map<State, Duration> holds = new EnumMap<>(State.class);
    private final @Nullable DeadlineRule deadline;
    private final List<DeadlineRule.Served> served = new ArrayList<>();
    private final List<MissedDeadline> open = new ArrayList<>();
    private final SortedMap<Instant, MissedDeadline> missedByTick = new TreeMap<>();
    private final Instant knownFrom;
    private final Instant start;
    private Instant judgedThrough;
    private Cursor cursor = Cursor.NONE;
    private @Nullable Movement movement;

    /** {@code id} is null if history cannot tell it. */
    record PastEvent(
            Instant time,
            @Nullable String id,
            Reason reason,
            @Nullable Instant tick) {}

    /** {@code unknown} is how much of the period passed before history showed the state of every table. */
    record Played(List<PastEvent> events, List<MissedDeadline> missed, Map<State, Duration> holds, Duration unknown) {}

    SubjectPlayer(Subject subject, History history) {
        this.subject = subject;
        this.history = history;
        for (Input input : subject.inputs()) {
            TableHistory table = history.tables.get(input.name());
            if (table != null && input.signal() == Signal.REFRESH) {
                tables.put(input.name(), new TablePlayer(table));
            }
        }
        knownFrom = tables.values().stream()
                .map(table -> table.knownFrom(history.oldestRead))
                .reduce(history.from, SubjectPlayer::later);
        // A pattern gives a table its subject when the table appears.
        start = Subject.tableOf(subject.name())
                .map(tables::get)
                .map(own -> later(own.existsFrom(), knownFrom))
                .orElse(knownFrom);
        judgedThrough = start;
        deadline = DeadlineRule.of(subject.name(), subject.trigger(), List.of()).stream()
                .findFirst()
                .orElse(null);
    }

    Played play() {
        Instant timer = Instant.MAX;
        for (Instant now = start; !now.isAfter(history.until); ) {
            // A timer goes before a refresh of the same instant, since a daemon's read takes time.
            if (now.equals(timer)) {
                decide(now);
                judge(now);
            }
            advanceTo(now);
            Decision.Hold hold = decide(now);
            timer = earlier(hold.until().orElse(Instant.MAX), judge(now));
            Instant next = timer;
            for (TablePlayer table : tables.values()) {
                next = earlier(next, table.nextChange());
            }
            holds.merge(hold.state(), Duration.between(now, earlier(next, history.until)), Duration::plus);
            now = next;
        }
        return new Played(
                events,
                List.copyOf(missedByTick.values()),
                holds,
                Duration.between(history.from, earlier(knownFrom, history.until)));
    }

    private void advanceTo(Instant now) {
        tables.values().forEach(table -> table.advanceTo(now));
    }

    private Decision.Hold decide(Instant now) {
        if (cursor.equals(Cursor.NONE)) {
            Baseline taken = start.equals(knownFrom) ? null : Baseline.of(subject.trigger(), knownFrom);
            cursor = Baseline.firstCursor(subject, taken, this::reading);
        }
        movement = Movement.after(movement, subject, this::reading, now);
        while (true) {
            cursor = cursor.following(subject.trigger().time().cutoff(), knownFrom);
            skipUnchanged(now);
            Decision decision = Rule.decide(subject, cursor, this::reading, false, now);
            if (!(decision instanceof Decision.Fire fire)) {
                return (Decision.Hold) decision;
            }
            Instant settled = movement == null
                    ? now
                    : movement.settlesAt(
                            requireNonNull(subject.trigger().policy().settle()), cursor);
            if (now.isBefore(settled)) {
                return new Decision.Hold(State.SETTLING, List.of(), Optional.of(settled));
            }
            cursor = fire.next();
            for (Decision.Fire one : fire.each()) {
                Interval interval = one.interval();
                events.add(new PastEvent(now, idOf(one), one.reason(), interval == null ? null : interval.end()));
                if (deadline != null && interval != null) {
                    served.add(new DeadlineRule.Served(interval.end(), now));
                }
            }
        }
    }

    /** This is the refresh history, so it shows at once that an interval needs no event. */
    private void skipUnchanged(Instant now) {
        Cursor proven = cursor;
        for (Input input : subject.inputs()) {
            if (cursor.entries().get(input.name()) instanceof CursorEntry.At entry
                    && reading(input).dataTimestamp().isPresent()) {
                proven = proven.with(
                        input.name(),
                        entry.with(HistoryEvidence.since(
                                reading(input).dataTimestamp().orElseThrow())));
            }
        }
        for (Interval interval : new Rule(subject, proven, this::reading, now).knownUnchanged(Integer.MAX_VALUE)) {
            cursor = cursor.through(interval.end());
            served.add(new DeadlineRule.Served(interval.start(), interval.end(), interval.end()));
        }
    }

    /** Judges the deadlines that have come, and says when the next one does. */
    private Instant judge(Instant now) {
        if (deadline == null) {
            return Instant.MAX;
        }
        DeadlineRule.Judgement judgement = deadline.judge(judgedThrough, open, served, tick -> false, now);
        judgedThrough = judgement.through();
        for (MissedDeadline miss : judgement.ended()) {
            missedByTick.put(miss.tick(), miss);
            open.removeIf(earlier -> earlier.tick().equals(miss.tick()));
        }
        judgement.missed().forEach(miss -> missedByTick.put(miss.tick(), miss));
        judgement.missed().stream().filter(MissedDeadline::open).forEach(open::add);
        served.removeIf(event -> !event.tick().isAfter(judgement.through()));
        return later(now, deadline.nextDue(judgedThrough));
    }

    private TableState reading(Input input) {
        if (input.signal() == Signal.COMMIT) {
            return PRESENT;
        }
        TablePlayer table = tables.get(input.name());
        return table == null ? new TableState.Absent() : table.state();
    }

    private @Nullable String idOf(Decision.Fire fire) {
        boolean known = fire.interval() != null
                || fire.tables().stream()
                        .allMatch(table -> table.version() instanceof Version.Refresh refresh
                                && !refresh.createdOn().equals(TablePlayer.UNKNOWN_CREATION));
        return known ? RunKey.of(subject.trigger().name(), fire) : null;
    }

    private static Instant earlier(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
