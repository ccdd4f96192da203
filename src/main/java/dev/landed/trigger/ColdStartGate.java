package dev.landed.trigger;

import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Holds a subject until every one of its tables has been read, is visible and has refreshed at least once. So an event
 * never sends a job to a table that has no data yet, and no operator can fire past it.
 */
final class ColdStartGate {
    private ColdStartGate() {}

    /** Empty if the gate is open. Otherwise the most basic reason that it is not, with the tables to which that applies. */
    static Optional<Decision.Hold> hold(Subject subject, Function<Input, TableState> readings) {
        Map<State, List<TableName>> blockers = new EnumMap<>(State.class);
        for (Input input : subject.inputs()) {
            TableState reading = readings.apply(input);
            if (!(reading instanceof TableState.Filled)) {
                blockers.computeIfAbsent(stateOf(reading), first -> new ArrayList<>())
                        .add(input.name());
            }
        }
        return blockers.entrySet().stream()
                .findFirst()
                .map(first -> new Decision.Hold(first.getKey(), List.copyOf(first.getValue()), Optional.empty()));
    }

    private static State stateOf(TableState unfilled) {
        if (unfilled instanceof TableState.Unreachable) {
            return State.UNREACHABLE;
        }
        return unfilled instanceof TableState.Absent ? State.NOT_VISIBLE : State.NEVER_REFRESHED;
    }
}
