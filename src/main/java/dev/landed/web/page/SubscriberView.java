package dev.landed.web.page;

import dev.landed.explain.EventPage;
import dev.landed.explain.Knowledge;
import dev.landed.explain.Status;
import java.util.List;

/**
 * The page of one subscriber.
 *
 * @param paged whether {@code missed} is a later page
 */
record SubscriberView(Status.SubscriberStatus subscriber, Knowledge knowledge, EventPage missed, boolean paged) {
    public List<Status.SubscriberStatus> row() {
        return List.of(subscriber);
    }

    public EventList events() {
        String first = Links.subscriber(subscriber.name());
        return new EventList(
                "Events that it has not received",
                "",
                missed.events(),
                Formats.UTC,
                "None is pending or parked.",
                paged ? first + "#events" : null,
                missed.next() == null ? null : first + "&before=" + missed.next() + "#events");
    }
}
