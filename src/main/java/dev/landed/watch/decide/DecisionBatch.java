package dev.landed.watch.decide;

import dev.landed.config.Config;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.store.Outbox;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.table.TableState;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Decision;
import dev.landed.trigger.Input;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Rule;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.watch.poll.ScopePoller;
import dev.landed.watch.poll.ScopePollers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * One transaction of deciding: it reads some subjects' cursors, applies the rule, and stores the events, their
 * deliveries and the moved cursors together. No cursor is kept in memory, so none can go stale.
 */
final class DecisionBatch {
    private final Tx tx;
    private final ScopePollers pollers;
    private final Config config;
    private final Instant now;
    private final CloudEvents cloudEvents;
    private final Map<String, Cursor> moved = new HashMap<>();
    private final List<Outbox.NewEvent> newEvents = new ArrayList<>();
    private final List<Timeline.Entry> doubts = new ArrayList<>();
    private final List<Fired> fired = new ArrayList<>();

    record Fired(Subject subject, Reason reason, String id) {}

    /** What was decided: each subject's hold, which follows its event if it had one, and the changes of state. */
    record Result(Map<String, Decision.Hold> holds, List<Fired> fired, List<Timeline.Entry> transitions) {}

    DecisionBatch(Tx tx, ScopePollers pollers, Config config, Instant now) {
        this.tx = tx;
        this.pollers = pollers;
        this.config = config;
        this.now = now;
        cloudEvents = new CloudEvents(config.snowflake().account());
    }

    /** @param lackingBaseline triggers with {@code first-run: skip} that have had no complete read of all their scopes */
    Result decide(List<Subject> subjects, Set<String> lackingBaseline) {
        List<String> names = subjects.stream().map(Subject::name).toList();
        Map<String, Cursor> cursors = tx.cursors().of(names);
        Set<String> paused = tx.pauses().of(Pauses.Kind.TRIGGER).keySet();
        StateChanges states = new StateChanges(tx, names, now);
        Map<String, Decision.Hold> holds = new HashMap<>();

        for (Subject subject : subjects) {
            Cursor cursor = cursors.getOrDefault(subject.name(), Cursor.NONE);
            boolean blind = cursor.equals(Cursor.NONE)
                    && lackingBaseline.contains(subject.trigger().name());
            Function<Input, TableState> readings = blind ? this::withoutBaseline : pollers::reading;
            Decision.Hold hold = decide(
                    subject, cursor, readings, paused.contains(subject.trigger().name()));
            holds.put(subject.name(), hold);
            if (hold.state() == State.UNREACHABLE
                    && subject.inputs().stream().map(readings).noneMatch(DecisionBatch::failed)) {
                states.awaitRead(subject.name(), hold.blockers());
            } else {
                states.hold(subject.name(), hold.state(), hold.blockers());
            }
        }

        tx.cursors().save(moved);
        tx.outbox().post(newEvents, now);
        tx.timeline().add(doubts);
        return new Result(holds, fired, states.save());
    }

    private Decision.Hold decide(Subject subject, Cursor stored, Function<Input, TableState> readings, boolean paused) {
        Cursor cursor = stored.fittedTo(subject, readings);
        Decision decision = Rule.decide(subject, cursor, readings, paused, now);
        if (decision instanceof Decision.Fire fire) {
            announce(subject, fire);
            cursor = fire.next();
            decision = Rule.decide(subject, cursor, readings, paused, now);
        }
        if (!cursor.equals(stored)) {
            moved.put(subject.name(), cursor);
        }
        // Nothing has advanced past a cursor that has just moved.
        return (Decision.Hold) decision;
    }

    private void announce(Subject subject, Decision.Fire fire) {
        Event event = cloudEvents.landed(subject, fire, now);
        newEvents.add(new Outbox.NewEvent(
                event, config.subscribersOf(subject.trigger().name())));
        fired.add(new Fired(subject, fire.reason(), event.id()));
        fire.tables().stream()
                .filter(table -> table.doubt() != null)
                .forEach(table -> doubts.add(new Timeline.Entry(
                        subject.name(), now, "history-unknown", table.name() + ": " + table.doubt(), null)));
    }

    private TableState withoutBaseline(Input input) {
        return pollers.reading(input) instanceof TableState.Unreachable outage ? outage : ScopePoller.UNREAD;
    }

    private static boolean failed(TableState reading) {
        return reading instanceof TableState.Unreachable && !reading.equals(ScopePoller.UNREAD);
    }
}
