package dev.landed.web.page;

import dev.landed.base.time.Durations;
import dev.landed.check.CheckReport;
import dev.landed.explain.EventPage;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.ProblemReport;
import dev.landed.explain.Status;
import dev.landed.problem.Severity;
import dev.landed.trigger.State;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page of one subject, trigger or table.
 *
 * @param history the latest events, for the picture
 * @param subscribers those that receive its events
 * @param length of the picture, or null to let the picture choose
 * @param listed a whole page of events, or null to list only the latest few
 * @param before where that page begins, or null if with the newest
 * @param calendar null unless it is a subject with a cutoff
 */
record WhyView(
        Explanation why,
        EventPage history,
        List<Status.SubscriberStatus> subscribers,
        @Nullable Duration length,
        @Nullable EventPage listed,
        @Nullable Long before,
        @Nullable IntervalCalendar calendar) {
    static final int EVENTS_READ = 100;
    private static final int EVENTS_SHOWN = 5;
    private static final int HEADLINE = 140;

    /** A link that sets the picture's length. */
    record Zoom(String label, String link, boolean current) {}

    /** The zone of all times on the page. It is the trigger's, so that they agree with its cutoffs. */
    static ZoneId zoneOf(Explanation why) {
        return why.time() == null ? Formats.UTC : ZoneId.of(why.time().timezone());
    }

    /** A check that did not pass is red only while that is a problem. */
    public Severity attention(CheckReport check) {
        return check.attention() == Severity.PROBLEM && !Milestones.checksInTrouble(why)
                ? Severity.HELD
                : check.attention();
    }

    /** A problem of this job that can be dismissed, if it has one. */
    public List<ProblemReport> dismissible(String job) {
        return why.problems().stream()
                .filter(problem -> problem.dismissible() && job.equals(problem.job()))
                .limit(1)
                .toList();
    }

    /** The address of this page with its calendar elsewhere. */
    public String through(String through) {
        return link(length, listed != null, before, through) + "#calendar";
    }

    /** The answer, with a note first if that, and not the state, describes the problem. */
    public List<String> answer() {
        State state = why.state();
        boolean stateLeads = why.severity() == Severity.OK || (state != null && state.severity() == why.severity());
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

    public List<Milestone> milestones() {
        return Milestones.of(why, lastEvent());
    }

    public boolean holds(Lane lane) {
        State state = why.state();
        return state != null
                && state.severity() != Severity.OK
                && why.blockers().contains(lane.table().name());
    }

    public @Nullable Picture picture() {
        return why.kind() == Explanation.Kind.TRIGGER ? null : Picture.of(why, history, length);
    }

    public List<Zoom> zooms() {
        Stream<Zoom> fixed = Axis.LENGTHS.stream()
                .map(one -> new Zoom(
                        Durations.format(one), link(one, listed != null, before) + "#picture", one.equals(length)));
        return Stream.concat(
                        Stream.of(new Zoom("Fit", link(null, listed != null, before) + "#picture", length == null)),
                        fixed)
                .toList();
    }

    /** The newest live event. If a long backfill has pushed that out of view, the newest that is not a rerun. */
    public @Nullable EventReport lastEvent() {
        return history.events().stream()
                .filter(event -> !event.rerun())
                .min(Comparator.comparing(EventReport::repeats)
                        .thenComparing(EventReport::position, Comparator.reverseOrder()))
                .orElse(null);
    }

    public @Nullable EventReport rerunSince() {
        return history.events().stream().findFirst().filter(EventReport::rerun).orElse(null);
    }

    public EventList events() {
        List<EventReport> events = listed == null ? latestFew() : listed.events();
        boolean more = listed == null ? events.size() < history.events().size() : listed.next() != null;
        return new EventList(
                why.kind() == Explanation.Kind.TABLE ? "Health events" : "Events",
                why.name(),
                events,
                zoneOf(why),
                "None has been made, or none is still kept.",
                before == null ? null : link(length, true, null) + "#events",
                more ? link(length, true, listed == null ? null : listed.next()) + "#events" : null);
    }

    /** Includes the oldest stuck event, since the others queue behind it. */
    private List<EventReport> latestFew() {
        Optional<EventReport> stuck = history.events().stream()
                .filter(event -> event.deliveries().stream().anyMatch(delivery -> delivery.severity() != Severity.OK))
                .reduce((newer, older) -> older);
        return Stream.concat(history.events().stream().limit(EVENTS_SHOWN), stuck.stream())
                .distinct()
                .toList();
    }

    private String link(@Nullable Duration last, boolean all, @Nullable Long from) {
        return link(last, all, from, calendar == null ? "" : calendar.through());
    }

    private String link(@Nullable Duration last, boolean all, @Nullable Long from, String through) {
        return Links.to(
                "why",
                Map.of(
                        "through",
                        through,
                        "name",
                        why.name(),
                        "last",
                        last == null ? "" : Durations.format(last),
                        "events",
                        all ? "all" : "",
                        "before",
                        Objects.toString(from, "")));
    }
}
