package dev.landed.watch;

import static java.util.Objects.requireNonNull;

import dev.landed.check.CheckRule;
import dev.landed.check.RoundChanges;
import dev.landed.config.Config;
import dev.landed.delivery.Outbox;
import dev.landed.delivery.Subscriber;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.job.NewRuns;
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
import dev.landed.trigger.LogFields;
import dev.landed.trigger.Reason;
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

    private final Tx tx;
    private final ScopePollers pollers;
    private final FirstRuns firstRuns;
    private final Config config;
    private final Instant now;
    private final CloudEvents cloudEvents;
    private final Map<String, Cursor> moved = new HashMap<>();
    private final List<Outbox.NewEvent> newEvents = new ArrayList<>();
    private final List<Timeline.Entry> historyUnknown = new ArrayList<>();
    private final List<Fired> fired = new ArrayList<>();
    private final Map<String, Instant> cutoffSince = new HashMap<>();
    private final Map<String, List<Subscriber>> subscribers = new HashMap<>();
    private final FireAnswers requests;
    private final List<Subject> subjects;
    private final StateChanges states;
    private final RoundChanges rounds;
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
        this.config = config;
        this.now = now;
        requests = new FireAnswers(tx, now);
        List<String> names = subjects.stream().map(Subject::name).toList();
        states = new StateChanges(tx, names, now);
        rounds = new RoundChanges(tx, subjects);
        problems = new HoldProblems(tx, names);
        cloudEvents = new CloudEvents(config.snowflake().account());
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
            } catch (RuntimeException e) {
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
        requests.save();
        problems.save();
        new NewRuns(tx, config, now).of(new Outbox(tx).post(newEvents, now));
        tx.timeline().add(historyUnknown);
        return new Result(holds, fired, states.save());
    }

    /** Touches no table, and notes nothing until the rule has answered, so that a failure leaves nothing half done. */
    private Decision.Hold decide(Subject subject, Cursor stored, boolean paused) {
        Optional<Cursor> first = stored.equals(Cursor.NONE) ? firstRuns.firstCursor(subject) : Optional.of(stored);
        Function<Input, TableState> readings = first.isPresent() ? pollers::reading : this::beforeBaseline;
        Instant since = cutoffSince.get(subject.trigger().name());
        Cursor cursor = first.orElse(Cursor.NONE)
                .fittedTo(subject, readings)
                .notingWrites(subject, readings)
                .pastTicksUntil(since);

        String name = subject.name();
        // A request waits for the first read, since a leader that has just started knows nothing yet.
        FireRequest request = requests.of(name);
        if (request != null && subject.inputs().stream().map(readings).anyMatch(ScopePoller.UNREAD::equals)) {
            request = null;
        }

        CheckRule.Ruling ruling =
                new CheckRule(subject, cursor, readings, request, now).decide(rounds.of(name), paused);
        Decision answer = ruling.decision();
        if (answer instanceof Decision.Fire fire) {
            cursor = fire.next().pastTicksUntil(since);
            // A version that is newer than the one that fired has yet to be checked, so this is a hold.
            ruling = new CheckRule(subject, cursor, readings, null, now).decide(ruling.round(), paused);
            announce(subject, fire);
            problems.fired(name, fire.checked().skipped() || (request != null && request.force()));
        } else if (request != null) {
            // What holds the request need not be the first thing that holds the subject.
            ruling = new CheckRule(subject, cursor, readings, null, now).decide(ruling.round(), paused);
            requests.held(name, ((Decision.Hold) answer).state());
        }
        if (!cursor.equals(stored)) {
            moved.put(name, cursor);
        }
        rounds.set(name, ruling.round());
        Decision.Hold hold = (Decision.Hold) ruling.decision();
        if (hold.state() == State.CHECKING && answer instanceof Decision.Fire) {
            // The event has ended whichever hold the last round interrupted.
            states.hold(name, State.CHECKING, List.of(), "");
        } else {
            note(subject, hold, readings);
        }
        problems.decided(subject, requireNonNull(states.of(name)), ruling.round());
        return hold;
    }

    private void announce(Subject subject, Decision.Fire fire) {
        Event event = cloudEvents.landed(subject, fire, now);
        newEvents.add(new Outbox.NewEvent(
                event, subscribers.computeIfAbsent(subject.trigger().name(), config::subscribersOf)));
        requests.fired(subject.name(), event.id());
        fired.add(new Fired(subject, fire.reason(), event.id()));
        for (TableChange table : fire.tables()) {
            if (table.doubt() != null) {
                historyUnknown.add(new Timeline.Entry(
                        subject.name(), now, "history-unknown", table.name() + ": " + table.doubt(), null));
            }
        }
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
