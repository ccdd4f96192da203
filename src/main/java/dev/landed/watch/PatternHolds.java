package dev.landed.watch;

import dev.landed.poll.ReadListener;
import dev.landed.poll.ScopePoller;
import dev.landed.poll.ScopePollers;
import dev.landed.snowflake.TablePattern;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.stage.WatchedTable;
import dev.landed.store.Pauses;
import dev.landed.store.Term;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.State;
import dev.landed.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A pattern that matches no table gives its trigger no subject, and so would be silent. This stage lists such a trigger
 * under its own name, with the patterns as its blockers.
 */
final class PatternHolds implements Stage, ReadListener {
    private static final Duration PAUSE_CHECK = Duration.ofSeconds(1);

    private final Term term;
    private final ScopePollers pollers;
    private boolean due;

    /** The triggers that are listed, each with whether it was paused. Only for them can a pause make a difference. */
    private Map<String, Boolean> listed = Map.of();

    PatternHolds(Term term, ScopePollers pollers) {
        this.term = term;
        this.pollers = pollers;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        due = true;
        listed = Map.of();
    }

    @Override
    public void read(WatchList watchList, ScopePoller poller, List<WatchedTable> changed) {
        due |= !listed.isEmpty();
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        if (!watchList.patterned().isEmpty() && (due || pausesChanged())) {
            Map<String, Boolean> unmatched = new HashMap<>();
            DecisionLog.holds(term.write(tx -> hold(tx, watchList, unmatched, now)));
            listed = unmatched;
        }
        due = false;
        return listed.isEmpty() ? WHEN_WOKEN : now.plus(PAUSE_CHECK);
    }

    private boolean pausesChanged() {
        if (listed.isEmpty()) {
            return false;
        }
        Set<String> paused = term.read(tx -> tx.pauses().of(Pauses.Kind.TRIGGER).keySet());
        return listed.entrySet().stream().anyMatch(trigger -> trigger.getValue() != paused.contains(trigger.getKey()));
    }

    private List<Timeline.Entry> hold(Tx tx, WatchList watchList, Map<String, Boolean> nowListed, Instant now) {
        Set<String> paused = tx.pauses().of(Pauses.Kind.TRIGGER).keySet();
        StateChanges states = new StateChanges(
                tx, watchList.patterned().stream().map(Trigger::name).toList(), now);
        for (Trigger trigger : watchList.patterned()) {
            String name = trigger.name();
            List<TablePattern> unmatched = watchList.unmatched(trigger);
            List<TablePattern> unreachable = unmatched.stream()
                    .filter(pattern -> pollers.of(pattern).outage().isPresent())
                    .toList();
            if (unmatched.isEmpty()) {
                states.matched(name);
                continue;
            }
            nowListed.put(name, paused.contains(name));
            if (paused.contains(name)) {
                states.interrupt(name, State.PAUSED, List.of());
            } else if (unreachable.isEmpty()) {
                states.hold(name, State.NOT_VISIBLE, unmatched, "");
            } else if (unreachable.stream()
                    .allMatch(pattern -> pollers.of(pattern).unread())) {
                states.awaitRead(name, unreachable);
            } else {
                states.interrupt(name, State.UNREACHABLE, unreachable);
            }
        }
        List<String> names = watchList.patterned().stream().map(Trigger::name).toList();
        HoldProblems problems = new HoldProblems(tx, names, now);
        names.forEach(name -> problems.patterns(name, states.of(name)));
        problems.save();
        return states.save();
    }
}
