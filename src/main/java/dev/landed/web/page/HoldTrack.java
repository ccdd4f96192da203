package dev.landed.web.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.explain.EventPage;
import dev.landed.explain.Explanation;
import dev.landed.trigger.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A subject's states, one after another. */
final class HoldTrack {
    private record Change(State state, Instant at) {}

    private HoldTrack() {}

    static Optional<Track> draw(Explanation why, EventPage events, Axis axis) {
        State present = why.state();
        if (present == null) {
            return Optional.empty();
        }
        List<Track.Stretch> holds = new ArrayList<>();
        Instant end = axis.to();
        for (Change change : changes(why, present)) {
            if (end.isAfter(axis.from()) && change.at().isBefore(end)) {
                String word = Words.of(change.state());
                String title = word + " from " + axis.stamp(change.at()) + ", for "
                        + Durations.format(Duration.between(change.at(), end));
                holds.add(
                        0,
                        new Track.Stretch(
                                axis.span(change.at(), end), change.state().severity(), word, title));
                end = change.at();
            }
        }
        String words = "States, oldest first: "
                + holds.stream().map(Track.Stretch::title).collect(joining("; ")) + ".";
        return Optional.of(new Track("Holds", holds, List.of(), List.of(axis.span(axis.from(), end)), words));
    }

    /** Newest first. The present state's line may have left the timeline, or not have reached it yet. */
    private static List<Change> changes(Explanation why, State present) {
        List<Change> changes = new ArrayList<>();
        why.stateChanges()
                .forEach(entry -> changes.add(new Change(Words.parse(State.class, entry.what()), entry.at())));
        if (changes.isEmpty() || changes.get(0).state() != present) {
            changes.add(0, new Change(present, requireNonNullElse(why.since(), why.at())));
        }
        return changes;
    }
}
