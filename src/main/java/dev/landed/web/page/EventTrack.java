package dev.landed.web.page;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.delivery.DeliveryReport;
import dev.landed.explain.EventPage;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Events, each drawn with its worst result among the subscribers. */
final class EventTrack {
    /** Marks this close, in hundredths of the axis, would overlap on a phone. */
    private static final double TOUCHING = 2;

    /** The best first. */
    private enum Result {
        DELIVERED,
        SUPERSEDED,
        UNSENT,
        PENDING,
        PARKED
    }

    private EventTrack() {}

    static Optional<Track> draw(Explanation why, EventPage page, Axis axis) {
        List<EventReport> events = page.events().stream()
                .filter(event -> !event.time().isBefore(axis.from()))
                .toList();
        boolean cut = page.next() != null && events.size() == page.events().size();
        Map<Result, List<EventReport>> byResult =
                events.stream().collect(groupingBy(EventTrack::result, TreeMap::new, toList()));
        List<Track.Mark> marks = new ArrayList<>();
        byResult.forEach(
                (result, alike) -> clusters(alike, axis).forEach(cluster -> marks.add(mark(result, cluster, axis))));
        String tally = byResult.entrySet().stream()
                .map(result -> result.getValue().size() + " " + Words.of(result.getKey()))
                .collect(joining(", "));
        return Optional.of(new Track(
                why.trigger() == null ? "Health events" : "Events",
                List.of(),
                marks,
                cut
                        ? List.of(axis.span(
                                axis.from(), events.get(events.size() - 1).time()))
                        : List.of(),
                events.isEmpty()
                        ? "No events."
                        : (cut ? "The latest " : "") + Words.count(events.size(), "event") + ": " + tally
                                + ". The last: " + title(events.get(0), axis) + "."));
    }

    private static List<List<EventReport>> clusters(List<EventReport> newestFirst, Axis axis) {
        List<List<EventReport>> clusters = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= newestFirst.size(); i++) {
            if (i == newestFirst.size()
                    || axis.x(newestFirst.get(i - 1).time())
                                    - axis.x(newestFirst.get(i).time())
                            > TOUCHING) {
                clusters.add(newestFirst.subList(start, i));
                start = i;
            }
        }
        return clusters;
    }

    private static Track.Mark mark(Result result, List<EventReport> newestFirst, Axis axis) {
        EventReport last = newestFirst.get(0);
        Instant first = newestFirst.get(newestFirst.size() - 1).time();
        String title = newestFirst.size() == 1
                ? title(last, axis)
                : Words.count(newestFirst.size(), "event") + " from " + axis.stamp(first) + " to "
                        + axis.stamp(last.time());
        return new Track.Mark(axis.span(first, last.time()), Words.of(result), title + ": " + Words.of(result));
    }

    private static String title(EventReport event, Axis axis) {
        return axis.stamp(event.time()) + ", " + event.what() + ", " + event.id();
    }

    /** A subscriber that was sent the event twice counts by its latest delivery. A job has an event once it has its run. */
    private static Result result(EventReport event) {
        return event.deliveries().stream()
                .collect(toMap(DeliveryReport::subscriber, EventTrack::result, (earlier, later) -> later))
                .values()
                .stream()
                .max(Comparator.naturalOrder())
                .orElse(event.runs().isEmpty() ? Result.UNSENT : Result.DELIVERED);
    }

    private static Result result(DeliveryReport delivery) {
        return switch (delivery.status()) {
            case DELIVERED -> Result.DELIVERED;
            case SUPERSEDED, DISMISSED -> Result.SUPERSEDED;
            case PENDING -> Result.PENDING;
            case PARKED -> Result.PARKED;
        };
    }
}
