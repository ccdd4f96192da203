package dev.landed.web.page;

import dev.landed.event.Event;
import dev.landed.explain.EventReport;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table of events on a page.
 *
 * @param name the subject whose page it is, which its own events need not repeat
 * @param newest the link back to the first page, or null on it
 * @param older the link to the next page, or null on the last
 */
record EventList(
        String heading,
        String name,
        List<EventReport> events,
        ZoneId zone,
        String whenEmpty,
        @Nullable String newest,
        @Nullable String older) {
    public boolean namesSubjectOf(EventReport event) {
        return !event.subject().equals(name) && !event.subject().equals("tables/" + name);
    }

    /** A scope has no page of its own, and neither has a group of alerts or a problem of the daemon. */
    public boolean linksSubjectOf(EventReport event) {
        return !event.subject().startsWith("scopes/")
                && !List.of(Event.GROUP_OPENED, Event.GROUP_CLOSED, Event.DAEMON_OPENED, Event.DAEMON_CLOSED)
                        .contains(event.type());
    }

    /** The event of a run or an alert leads to the subject that it is about. */
    public String pageOf(EventReport event) {
        return event.cloudEvent().at("/data/subject").asText(event.subject());
    }
}
