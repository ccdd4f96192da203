package dev.landed.api.page;

import dev.landed.operator.EventPage;
import dev.landed.operator.EventReport;
import dev.landed.operator.Explanation;
import dev.landed.operator.Severity;
import dev.landed.operator.Status;
import dev.landed.time.Durations;
import dev.landed.trigger.State;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page of one subject, trigger or table.
 *
 * @param subscribers those that receive its events
 * @param length of the picture, or null to let the picture choose
 */
record WhyView(
        Explanation why,
        EventPage history,
        List<Status.SubscriberStatus> subscribers,
        @Nullable Duration length,
        boolean allEvents) {
    static final int EVENTS_READ = 100;
    private static final int EVENTS_SHOWN = 5;
    private static final int HEADLINE = 140;

    /** A link that sets the picture's length. */
    record Zoom(String label, String link, boolean current) {}

    /** The answer, its main point first: when the state is not the trouble, a note is. */
    public List<String> answer() {
        State state = why.state();
        boolean stateLeads = why.severity() == Severity.OK || (state != null && Severity.of(state) == why.severity());
        Stream<String> message = Stream.of(why.message());
        List<String> lines = (stateLeads
                        ? Stream.concat(message, why.notes().stream())
                        : Stream.concat(why.notes().stream(), message))
                .toList();
        // The first line is the headline, and a long one keeps only its first sentence.
        Stream<String> first =
                Stream.of(lines.get(0).split("(?<=\\.) (?=[A-Z])", lines.get(0).length() > HEADLINE ? 2 : 1));
        return Stream.concat(first, lines.stream().skip(1)).toList();
    }

    public boolean holds(Lane lane) {
        State state = why.state();
        return state != null
                && Severity.of(state) != Severity.OK
                && why.blockers().contains(lane.table().name());
    }

    public @Nullable Picture picture() {
        return why.kind() == Explanation.Kind.TRIGGER ? null : Picture.of(why, history, length);
    }

    public List<Zoom> zooms() {
        Stream<Zoom> fixed = Axis.LENGTHS.stream()
                .map(one -> new Zoom(Durations.format(one), link(one, allEvents), one.equals(length)));
        return Stream.concat(Stream.of(new Zoom("Fit", link(null, allEvents), length == null)), fixed)
                .toList();
    }

    /** The latest few, and the oldest that is stuck, since the others queue behind that one. */
    public List<EventReport> events() {
        Stream<EventReport> latest = history.events().stream().limit(allEvents ? EVENTS_READ : EVENTS_SHOWN);
        Optional<EventReport> stuck = history.events().stream()
                .filter(event -> event.deliveries().stream().anyMatch(delivery -> delivery.severity() != Severity.OK))
                .reduce((newer, older) -> older);
        return Stream.concat(latest, stuck.stream()).distinct().toList();
    }

    public @Nullable String moreEvents() {
        return events().size() < history.events().size() ? link(length, true) + "#events" : null;
    }

    private String link(@Nullable Duration last, boolean all) {
        return Links.to(
                "why",
                Map.of(
                        "name",
                        why.name(),
                        "last",
                        last == null ? "" : Durations.format(last),
                        "events",
                        all ? "all" : ""));
    }
}
