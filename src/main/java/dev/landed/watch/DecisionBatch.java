package dev.landed.watch;

import static java.util.Objects.requireNonNull;

import dev.landed.check.CheckRound;
import dev.landed.check.CheckRule;
import dev.landed.check.RoundChanges;
import dev.landed.config.Config;
import dev.landed.poll.ScopePoller;
import dev.landed.poll.ScopePollers;
import dev.landed.snowflake.TableState;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import dev.landed.trigger.Cutoffs;
import dev.landed.trigger.Decision;
import dev.landed.trigger.FireRequest;
import dev.landed.trigger.Input;
import dev.landed.trigger.Interval;
import dev.landed.trigger.LogFields;
import dev.landed.trigger.Movements;
import dev.landed.trigger.Policy;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Rule;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TableChange;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One transaction of deciding: it reads some subjects' cursors, applies the rule, and stores the events, their
 * deliveries and runs, and the moved cursors together. No cursor is kept in memory, so none can go stale.
 */
final class DecisionBatch {
    private static final Logger LOG = LoggerFactory.getLogger(DecisionBatch.class);

    /** Nothing tells the daemon when someone has repaired a row by hand, so a broken subject is tried again. */
    private static final Duration RETRY_BROKEN = Duration.ofMinutes(1);

    /** A long gap is worked off in transactions of about this size, with the other subjects in between. */
    private static final int MOST_EVENTS = 1_000;

    private final Tx tx;
    private final ScopePollers pollers;
    private final FirstRuns firstRuns;

    private final Instant now;
    private final NewEvents events;
    private final int most;
    private final Map<String, Cursor> moved = new HashMap<>();

    private final List<Timeline.Entry> historyUnknown = new ArrayList<>();

    private final Map<String, Instant> cutoffSince = new HashMap<>();

    private final FireAnswers requests;
    private final List<Subject> subjects;
    private final StateChanges states;
    private final RoundChanges rounds;
    private final Movements movements;
    private final HoldProblems problems;

    record Fired(Subject subject, Reason reason, String id) {}

    /** What was decided: each subject's hold, which follows its event if it had one, and the changes of state. */
    record Result(Map<String, Decision.Hold> holds, List<Fired> fired, List<Timeline.Entry> transitions) {}

    DecisionBatch(
            Tx tx, ScopePollers pollers, FirstRuns firstRuns, Config config, List<Subject> subjects, Instant now) {
        this.subjects = subjects;
        this.tx = tx;
        this.pollers = pollers;
        this.firstRuns = firstRuns;

        this.now = now;
        requests = new FireAnswers(tx, now);
        List<String> names = subjects.stream().map(Subject::name).toList();
        states = new StateChanges(tx, names, now);
        rounds = new RoundChanges(tx, subjects);
        movements = new Movements(tx, subjects);
        problems = new HoldProblems(tx, names, now);
        most = Math.min(Rule.MOST_INTERVALS, Math.max(1, MOST_EVENTS / subjects.size()));
        events = new NewEvents(tx, config, subjects, most, now);
    }

    Result decide() {
        Cursors.Found cursors =
                new Cursors(tx).find(subjects.stream().map(Subject::name).toList());
        Set<String> paused = tx.pauses().of(Pauses.Kind.TRIGGER).keySet();
        cutoffSince.putAll(
                new Cutoffs(tx).since(subjects.stream().map(Subject::trigger).toList(), now));
        Map<String, Decision.Hold> holds = new HashMap<>();

        for (Subject subject : subjects) {
            String name = subject.name();
            if (cursors.damaged().contains(name)) {
                holds.put(name, broken(name, "Its row in the store's cursors table cannot be read."));
                continue;
            }
            try {
                Cursor stored = cursors.all().getOrDefault(name, Cursor.NONE);
                holds.put(
                        name,
                        decide(
                                subject,
                                stored,
                                paused.contains(subject.trigger().name())));
            } catch (JdbiException e) {
                throw e;
            } catch (RuntimeException e) {
                events.takeBack(name);
                moved.remove(name);
                if (!states.is(name, State.BROKEN)) {
                    LogFields.ofSubject(name)
                            .error(LOG, "Deciding about {} failed in a way that Landed does not expect.", name, e);
                }
                holds.put(
                        name,
                        broken(
                                name,
                                "Landed failed with " + e.getClass().getSimpleName() + " while deciding about it."));
            }
        }

        new Cursors(tx).save(moved);
        rounds.save();
        movements.save();
        requests.save();
        problems.save();
        events.save();
        tx.timeline().add(historyUnknown);
        return new Result(
                holds,
                events.made().stream()
                        .map(one -> new Fired(
                                one.subject(),
                                one.posted().reason(),
                                one.posted().event().id()))
                        .toList(),
                states.save());
    }

    /** A failure leaves nothing half done, since the events made for the subject are taken back. */
    private Decision.Hold decide(Subject subject, Cursor stored, boolean paused) {
        Optional<Cursor> first = stored.equals(Cursor.NONE) ? firstRuns.firstCursor(subject) : Optional.of(stored);
        Function<Input, TableState> readings = first.isPresent() ? pollers::reading : this::beforeBaseline;
        Cursor cursor = first.orElse(Cursor.NONE)
                .fittedTo(subject, readings)
                .notingWrites(subject, readings)
                .following(
                        subject.trigger().time().cutoff(),
                        cutoffSince.getOrDefault(subject.trigger().name(), now));
        String name = subject.name();
        movements.note(subject, readings, now);
        List<Interval> unchanged = paused
                        || subject.trigger().time().cutoff() == null
                        || subject.trigger().policy().fireOn() == Policy.FireOn.REFRESH
                ? List.of()
                : new Rule(subject, cursor, readings, now).knownUnchanged(most);
        if (!unchanged.isEmpty()) {
            events.skip(subject, unchanged);
            cursor = cursor.through(unchanged.get(unchanged.size() - 1).end());
        }
        // A request waits for the first read, since a leader that has just started knows nothing yet.
        FireRequest request = requests.of(name);
        if (request != null && subject.inputs().stream().map(readings).anyMatch(ScopePoller.UNREAD::equals)) {
            request = null;
        }

        CheckRule.Ruling ruling = rule(subject, cursor, readings, request, rounds.of(name), paused);
        Decision answer = ruling.decision();
        if (answer instanceof Decision.Hold held) {
            if (request != null) {
                // What holds the request need not be the first thing that holds the subject.
                ruling = rule(subject, cursor, readings, null, ruling.round(), paused);
                requests.held(name, held.state());
            }
        } else {
            CheckRound passed = ruling.passed();
            NewEvents.Served served = answer instanceof Decision.Fire fire
                    ? announce(subject, fire, passed)
                    : events.serveThePast(subject, cursor, (Decision.Cleared) answer, passed);
            cursor = served.cursor();
            problems.fired(
                    name,
                    (request != null && !request.forced().isEmpty())
                            || (passed != null && passed.origin() == CheckRound.Origin.FORCED_FIRE));
            boolean goesOn = passed != null
                    && (served.more()
                            || (answer instanceof Decision.Fire
                                    && new Rule(
                                                    subject,
                                                    cursor,
                                                    input -> requireNonNull(
                                                            passed.tables().get(input.name())),
                                                    now)
                                            .intervalIsDue()));
            // A version that is newer than the one that fired has yet to be checked.
            ruling = goesOn
                    ? new CheckRule.Ruling(again(State.CHECKING), passed, null)
                    : rule(subject, cursor, readings, null, ruling.round(), paused);
        }
        if (!cursor.equals(stored)) {
            moved.put(name, cursor);
        }
        rounds.set(name, ruling.round());
        Decision.Hold hold = ruling.decision() instanceof Decision.Hold held ? held : again(State.WAITING);
        if (unchanged.size() == most) {
            hold = hold.endingBy(now);
        }
        if (hold.state() == State.CHECKING && !(answer instanceof Decision.Hold)) {
            // The event has ended whichever hold the last round interrupted.
            states.hold(name, State.CHECKING, List.of(), "");
        } else {
            note(subject, hold, readings);
        }
        problems.decided(subject, requireNonNull(states.of(name)), ruling.round());
        return hold;
    }

    private CheckRule.Ruling rule(
            Subject subject,
            Cursor cursor,
            Function<Input, TableState> readings,
            @Nullable FireRequest request,
            @Nullable CheckRound round,
            boolean paused) {
        return new CheckRule(subject, cursor, readings, request, now)
                .decide(
                        round,
                        paused,
                        movements.settlesAt(subject, cursor),
                        events.pastFrom(subject, cursor, readings),
                        most);
    }

    /** For a subject that has more intervals due, which it takes once the others have had their turn. */
    private Decision.Hold again(State state) {
        return new Decision.Hold(state, List.of(), Optional.of(now));
    }

    private NewEvents.Served announce(Subject subject, Decision.Fire fire, @Nullable CheckRound passed) {
        int first = events.made().size();
        NewEvents.Served served = events.fire(subject, fire, passed);
        requests.fired(
                subject.name(),
                events.made()
                        .get(first + Math.max(0, fire.intervals().size() - 1))
                        .posted()
                        .event()
                        .id());
        for (TableChange table : fire.tables()) {
            if (table.doubt() != null) {
                historyUnknown.add(new Timeline.Entry(
                        subject.name(), now, "history-unknown", table.name() + ": " + table.doubt(), null));
            }
        }
        return served;
    }

    private void note(Subject subject, Decision.Hold hold, Function<Input, TableState> readings) {
        String name = subject.name();
        if (hold.state() == State.PAUSED) {
            states.interrupt(name, hold.state(), hold.blockers());
        } else if (hold.state() == State.CHECKING) {
            states.checking(name);
        } else if (hold.state() != State.UNREACHABLE) {
            states.hold(name, hold.state(), hold.blockers(), "");
        } else if (subject.inputs().stream()
                .anyMatch(input -> pollers.of(input.name(), input.signal()).failing())) {
            states.interrupt(name, hold.state(), hold.blockers());
        } else {
            // No scope is failing, so either one table cannot be read, or there has been no read.
            subject.inputs().stream()
                    .map(readings)
                    .filter(reading -> reading instanceof TableState.Unreachable && !reading.equals(ScopePoller.UNREAD))
                    .findFirst()
                    .ifPresentOrElse(
                            reading -> states.hold(
                                    name, hold.state(), hold.blockers(), ((TableState.Unreachable) reading).cause()),
                            () -> states.awaitRead(name, hold.blockers()));
        }
    }

    private Decision.Hold broken(String subject, String cause) {
        requests.held(subject, State.BROKEN);
        states.hold(subject, State.BROKEN, List.of(), cause);
        problems.broken(requireNonNull(states.of(subject)));
        return new Decision.Hold(State.BROKEN, List.of(), Optional.of(now.plus(RETRY_BROKEN)));
    }

    private TableState beforeBaseline(Input input) {
        return pollers.reading(input) instanceof TableState.Unreachable outage ? outage : ScopePoller.UNREAD;
    }
}
