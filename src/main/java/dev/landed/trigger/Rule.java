package dev.landed.trigger;

import static java.util.Objects.requireNonNull;

import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Decision.Fire;
import dev.landed.trigger.Decision.Hold;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides whether a subject fires. It takes the first {@link State} that applies, and fires if none does. {@link CheckRule} then adds the checks. */
public final class Rule {
    /** The most intervals that one decision deals with. */
    public static final int MOST_INTERVALS = 100;

    private final Subject subject;
    private final Cursor cursor;
    private final Optional<Hold> gate;
    private final Instant now;
    private final List<TableProgress> filled = new ArrayList<>();

    /** Those of {@code filled} that are under {@code tables}. */
    private final List<TableProgress> firing = new ArrayList<>();

    private final Policy policy;

    /** The end of the next interval. Null without a cutoff, and before a first run. */
    private final @Nullable Instant nextTick;

    public Rule(Subject subject, Cursor cursor, Function<Input, TableState> readings, Instant now) {
        this.subject = subject;
        this.cursor = cursor;

        this.now = now;
        for (Input input : subject.inputs()) {
            if (readings.apply(input) instanceof TableState.Filled table) {
                TableProgress progress = new TableProgress(
                        input, table, cursor.entries().get(input.name()) instanceof CursorEntry.At at ? at : null);
                filled.add(progress);
                if (input.fires()) {
                    firing.add(progress);
                }
            }
        }
        gate = filled.size() == subject.inputs().size() ? Optional.empty() : ColdStartGate.hold(subject, readings);
        policy = subject.trigger().policy();
        nextTick = policy.time().awaitedTick(cursor).orElse(null);
    }

    /** Decides for a cursor that has been {@linkplain Cursor#fittedTo fitted} to the subject, as if its checks passed. */
    public static Decision decide(
            Subject subject, Cursor cursor, Function<Input, TableState> readings, boolean paused, Instant now) {
        Rule rule = new Rule(subject, cursor, readings, now);
        return rule.firstHold(paused, null)
                .<Decision>map(hold -> hold)
                .orElseGet(() -> rule.fire(false, Decision.Checked.NOTHING, MOST_INTERVALS));
    }

    /**
     * Whether a tick has had no event only because nothing seems to have changed. The data has reached it, and refresh history
     * has yet to say whether it needs one.
     */
    public static boolean merelyUnchanged(
            Subject subject,
            Cursor cursor,
            Function<Input, TableState> readings,
            boolean paused,
            Instant tick,
            Instant now) {
        Rule rule = new Rule(subject, cursor, readings, now);
        return rule.unchanged().isPresent()
                && (cursor.ticksThrough() == null || cursor.ticksThrough().isBefore(tick))
                && rule.before(tick).isEmpty()
                && EnumSet.range(State.PAUSED, State.SHRUNK).stream()
                        .allMatch(state -> rule.holdAs(state, paused).isEmpty());
    }

    /** With {@code fire-on: change}, the next intervals that need no event, since refresh history shows no write up to their end. */
    public List<Interval> knownUnchanged(int most) {
        if (!intervalIsDue() || unchanged().isEmpty() || firing.stream().anyMatch(TableProgress::behind)) {
            return List.of();
        }
        return intervalsUpTo(
                firing.stream()
                        .map(TableProgress::knownThrough)
                        .reduce(reach(), BinaryOperator.minBy(Comparator.naturalOrder())),
                most);
    }

    /** Whether the data has reached the end of an interval that has had no event. */
    public boolean intervalIsDue() {
        return nextTick != null && gate.isEmpty() && before(nextTick).isEmpty();
    }

    /** The time that the data of all {@code tables} has reached. */
    public Instant reach() {
        return firing.stream()
                .flatMap(table -> table.dataTimestamp().stream())
                .min(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    /** The first hold that applies, and that the request, if there is one, does not pass. */
    public Optional<Hold> firstHold(boolean paused, @Nullable FireRequest request) {
        for (State state : State.values()) {
            Optional<Hold> hold = request != null && request.passes(state) ? Optional.empty() : holdAs(state, paused);
            if (hold.isPresent()) {
                return hold;
            }
        }
        return Optional.empty();
    }

    private Optional<Hold> holdAs(State state, boolean paused) {
        return switch (state) {
            case PAUSED -> paused ? Optional.of(new Hold(state, List.of(), Optional.empty())) : Optional.empty();
            case UNREACHABLE, NOT_VISIBLE, NEVER_REFRESHED -> gate.filter(closed -> closed.state() == state);
            case BEHIND -> holdIfAny(state, names(filled, TableProgress::behind));
            case TOO_OLD -> holdIfAny(state, names(filled, this::tooOld));
            case TOO_FEW_ROWS ->
                holdIfAny(state, names(filled, table -> table.tooFewRows(subject.needsRows(table.input()))));
            case SHRUNK -> holdIfAny(state, names(firing, this::shrunk));
            case WAITING -> waiting();
            case BEFORE_CUTOFF -> beforeCutoff();
            case THROTTLED -> throttled();
            case OUTSIDE_WINDOW -> outsideWindow();
            case UNCHANGED -> unchanged();
            case SKEWED -> holdIfAny(state, policy.maxSkew() == null ? List.of() : trailing(firing, policy.maxSkew()));
            case SETTLING, CHECKING, CHECK_FAILED, CHECK_ERROR, BROKEN -> Optional.empty();
        };
    }

    private boolean tooOld(TableProgress table) {
        return table.expiry().filter(at -> !now.isBefore(at)).isPresent();
    }

    private boolean shrunk(TableProgress table) {
        return subject.trigger()
                .quality()
                .shrank(table.previousRows(), table.now().rows());
    }

    private Optional<Hold> waiting() {
        if (intervalIsDue()) {
            return Optional.empty();
        }
        List<TableName> awaited = names(firing, table -> !table.advanced());
        boolean waits = awaited.size() == firing.size() || (policy.when() == Policy.When.ALL && !awaited.isEmpty());
        return waits ? hold(State.WAITING, awaited) : Optional.empty();
    }

    private Optional<Hold> beforeCutoff() {
        return nextTick == null ? Optional.empty() : holdIfAny(State.BEFORE_CUTOFF, before(nextTick));
    }

    /** Whether the next interval was due at the last event already. Those that are due together count as one event. */
    private boolean catchingUp() {
        return nextTick != null && firing.stream().allMatch(table -> table.wasAnnouncedThrough(nextTick));
    }

    /** Those of {@code tables} whose data has not reached a tick. */
    private List<TableName> before(Instant tick) {
        return names(
                firing, table -> table.dataTimestamp().filter(tick::isAfter).isPresent());
    }

    private Optional<Hold> outsideWindow() {
        Window window = policy.time().window();
        return window == null || window.isOpen(now)
                ? Optional.empty()
                : holdUntil(State.OUTSIDE_WINDOW, List.of(), window.nextOpen(now));
    }

    private Optional<Hold> throttled() {
        if (policy.minInterval() == null || cursor.lastEventAt() == null || catchingUp()) {
            return Optional.empty();
        }
        Instant due = cursor.lastEventAt().plus(policy.minInterval());
        return now.isBefore(due) ? holdUntil(State.THROTTLED, List.of(), due) : Optional.empty();
    }

    private Optional<Hold> unchanged() {
        return policy.fireOn() == Policy.FireOn.CHANGE
                        && names(firing, TableProgress::mayHaveChanged).isEmpty()
                        && !catchingUp()
                ? hold(State.UNCHANGED, names(firing, TableProgress::advanced))
                : Optional.empty();
    }

    /** Fires for up to {@code most} intervals. The rest are due again at once. */
    public Fire fire(boolean manual, Decision.Checked checked, int most) {
        Map<TableName, CursorEntry> entries = new HashMap<>();
        filled.forEach(table -> entries.put(table.input().name(), table.next()));
        List<Interval> intervals = intervals(most);
        Instant through = intervals.isEmpty() || (nextTick != null && !intervalIsDue())
                ? cursor.ticksThrough()
                : intervals.get(intervals.size() - 1).end();
        return new Fire(
                manual ? Reason.MANUAL : reason(),
                new Cursor(cursor.sequence() + Math.max(1, intervals.size()), now, through, Map.copyOf(entries)),
                changes(),
                intervals,
                checked);
    }

    public Decision.Cleared clear(Decision.Checked checked) {
        return new Decision.Cleared(changes(), reach(), checked);
    }

    private List<TableChange> changes() {
        List<TableChange> changes = new ArrayList<>();
        filled.forEach(table -> changes.add(table.change()));
        return List.copyOf(changes);
    }

    /** Those that are due. A first run takes the newest that has ended, and so does {@code landed fire} if none is due. */
    private List<Interval> intervals(int most) {
        Cutoff cutoff = policy.time().cutoff();
        if (cutoff == null) {
            return List.of();
        }
        if (intervalIsDue()) {
            return intervalsUpTo(reach(), most);
        }
        Instant through = cursor.ticksThrough();
        return List.of(
                through == null || through.isAfter(reach())
                        ? cutoff.endedBy(reach())
                        : new Interval(cutoff.atOrBefore(through.minusMillis(1)), through));
    }

    private List<Interval> intervalsUpTo(Instant time, int most) {
        return requireNonNull(policy.time().cutoff())
                .intervalsFrom(requireNonNull(cursor.ticksThrough()))
                .limit(most)
                .takeWhile(interval -> !interval.end().isAfter(time))
                .toList();
    }

    private Reason reason() {
        if (cursor.equals(Cursor.NONE) && policy.firstRun() == Policy.FirstRun.FIRE) {
            return Reason.FIRST_RUN;
        }
        return names(filled, TableProgress::restored).isEmpty() ? Reason.ADVANCED : Reason.RESTORED;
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

    private Optional<Hold> holdIfAny(State state, List<TableName> blockers) {
        return blockers.isEmpty() ? Optional.empty() : hold(state, blockers);
    }

    /** A hold that is looked at again at {@code due}, if that is still to come, or sooner if time alone changes it. */
    public Optional<Hold> holdUntil(State state, List<TableName> blockers, Instant due) {
        return now.isBefore(due)
                ? Optional.of(new Hold(
                        state, blockers, nextChange(state).filter(due::isAfter).or(() -> Optional.of(due))))
                : hold(state, blockers);
    }

    private Optional<Hold> hold(State state, List<TableName> blockers) {
        return Optional.of(new Hold(state, blockers, nextChange(state)));
    }

    /** When time alone brings a hold that comes before this one: a table grows too old, or the window closes. */
    private Optional<Instant> nextChange(State state) {
        Window window = policy.time().window();
        Optional<Instant> soonest = window != null && state.compareTo(State.OUTSIDE_WINDOW) > 0
                ? window.nextClose(now).filter(now::isBefore)
                : Optional.empty();
        for (TableProgress table : filled) {
            Instant expiry = table.expiry().orElse(now);
            if (now.isBefore(expiry) && expiry.isBefore(soonest.orElse(Instant.MAX))) {
                soonest = Optional.of(expiry);
            }
        }
        return soonest;
    }

    /** A loop, since a decision asks this a dozen times, and a stream costs far more to set up than these few tables do. */
    private static List<TableName> names(List<TableProgress> tables, Predicate<TableProgress> test) {
        List<TableName> names = new ArrayList<>();
        for (TableProgress table : tables) {
            if (test.test(table)) {
                names.add(table.input().name());
            }
        }
        return List.copyOf(names);
    }
}
