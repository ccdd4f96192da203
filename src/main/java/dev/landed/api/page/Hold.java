package dev.landed.api.page;

import static java.util.stream.Collectors.toMap;

import dev.landed.operator.Explanation;
import dev.landed.text.Words;
import dev.landed.time.Durations;
import dev.landed.trigger.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A stretch of time that a subject spent in one state. */
record Hold(State state, Span span, String title) {
    private static final Map<String, State> STATES =
            Stream.of(State.values()).collect(toMap(Words::of, state -> state));

    private record Change(State state, Instant at) {}

    /** The holds that lie on the axis, oldest first. */
    static List<Hold> of(Explanation why, Axis axis) {
        List<Hold> holds = new ArrayList<>();
        Instant end = axis.to();
        for (Change change : changes(why)) {
            if (end.isAfter(axis.from()) && change.at().isBefore(end)) {
                String title = Words.of(change.state()) + " from " + Formats.stamp(change.at()) + " UTC, for "
                        + Durations.format(Duration.between(change.at(), end));
                holds.add(0, new Hold(change.state(), axis.span(change.at(), end), title));
                end = change.at();
            }
        }
        return holds;
    }

    /** Newest first. The present state's line may have left the timeline, or not have reached it yet. */
    private static List<Change> changes(Explanation why) {
        List<Change> changes = new ArrayList<>();
        for (var entry : why.timeline()) {
            State state = STATES.get(entry.what());
            if (state != null && entry.about().equals(why.name())) {
                changes.add(new Change(state, entry.at()));
            }
        }
        State state = why.state();
        Instant since = why.since();
        if (state != null
                && since != null
                && (changes.isEmpty() || changes.get(0).state() != state)) {
            changes.add(0, new Change(state, since));
        }
        return changes;
    }
}
