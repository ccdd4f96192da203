package dev.landed.delivery;

import dev.landed.delivery.DeliveryStates.NewDelivery;
import dev.landed.event.CatchUp;
import dev.landed.event.Event;
import dev.landed.event.StoredEvent;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The way into the subscribers' queues. An event and its deliveries are stored together or not at all. */
public final class Outbox {
    private final Handle handle;
    private final Tx tx;
    private final DeliveryStates states;

    /** An event and who is to get it, with those parts of a landed one that would take a parse to find. */
    public record NewEvent(
            Event event,
            List<Subscriber> to,
            Reason reason,
            @Nullable Interval interval) {
        /** Any event but a landed one with an interval. */
        public NewEvent(Event event, List<Subscriber> to) {
            this(event, to, Reason.ADVANCED, null);
        }
    }

    /** The deliveries of some events that were just stored, and those of them that replace earlier ones. */
    private record Stored(List<StoredEvent> events, List<NewDelivery> deliveries, List<NewDelivery> superseding) {}

    public Outbox(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
        states = new DeliveryStates(handle);
    }

    /** Stores new events. With {@code catch-up: latest}, a subject's last live one supersedes all before it. */
    public List<StoredEvent> post(List<NewEvent> newEvents, Instant now) {
        Stored stored = store(newEvents);
        states.add(stored.deliveries(), false, now);
        states.supersede(stored.superseding(), now);
        return stored.events();
    }

    /** Stores an event that an operator asked for, which neither supersedes nor is superseded. */
    public StoredEvent postByHand(NewEvent newEvent, Instant now) {
        Stored stored = store(List.of(newEvent));
        states.add(stored.deliveries(), true, now);
        return stored.events().get(0);
    }

    /** Queues an event that was just posted for further subscribers, of which only the names are known. */
    public void alsoTo(List<String> subscribers, StoredEvent event, Instant now) {
        tx.written().addEvents(false, true);
        long position = tx.positions(subscribers.size());
        List<NewDelivery> deliveries = new ArrayList<>();
        for (String subscriber : subscribers) {
            deliveries.add(new NewDelivery(
                    position++,
                    event.position(),
                    new Queues.Key(subscriber, event.event().subject())));
        }
        states.add(deliveries, false, now);
    }

    /** Notes that an event is meant only for those who have a delivery of it. */
    public void narrow(StoredEvent event) {
        handle.execute("UPDATE events SET narrowed = TRUE WHERE position = ?", event.position());
    }

    /** Puts stored events at the back of a subscriber's queues. A parked delivery moves there with its attempts. */
    public void redeliver(List<StoredEvent> events, Subscriber to, Instant now) {
        long position = tx.positions(events.size());
        List<NewDelivery> deliveries = new ArrayList<>();
        for (StoredEvent event : events) {
            deliveries.add(delivery(position++, event, to));
        }
        states.unparkOrAdd(deliveries, now);
    }

    private Stored store(List<NewEvent> newEvents) {
        if (newEvents.isEmpty()) {
            return new Stored(List.of(), List.of(), List.of());
        }
        long position = tx.positions(newEvents.stream()
                .mapToInt(newEvent -> 1 + newEvent.to().size())
                .sum());
        List<StoredEvent> events = new ArrayList<>();
        List<NewDelivery> deliveries = new ArrayList<>();
        Map<Queues.Key, NewDelivery> superseding = new LinkedHashMap<>();
        Map<Long, Instant> cutoffs = new HashMap<>();
        for (NewEvent newEvent : newEvents) {
            StoredEvent stored = new StoredEvent(position++, newEvent.event());
            events.add(stored);
            Optional.ofNullable(newEvent.interval())
                    .ifPresent(interval -> cutoffs.put(stored.position(), interval.end()));
            for (Subscriber subscriber : newEvent.to()) {
                NewDelivery delivery = delivery(position++, stored, subscriber);
                deliveries.add(delivery);
                if (subscriber.catchUp() == CatchUp.LATEST
                        && stored.event().landed()
                        && !newEvent.reason().ofThePast()) {
                    superseding.put(delivery.queue(), delivery);
                }
            }
        }
        Sql.insert(handle, """
                INSERT INTO events (position, id, type, subject, trigger_name, sequence, made_at, cutoff, body)
                VALUES <rows>
                """, events, stored -> {
            Event event = stored.event();
            return Sql.row(
                    stored.position(),
                    event.id(),
                    event.type(),
                    event.subject(),
                    listedUnder(event),
                    event.sequence(),
                    event.time().toEpochMilli(),
                    Sql.millis(cutoffs.get(stored.position())),
                    event.body());
        });
        // A full store must still take the ends of runs, or no backlog could drain.
        tx.written()
                .addEvents(events.stream().anyMatch(stored -> !stored.event().endsARun()), !deliveries.isEmpty());
        return new Stored(events, deliveries, List.copyOf(superseding.values()));
    }

    /** Unlike {@code tables} and {@code scopes}, the words that begin the subjects of runs and alerts can be a trigger's name. */
    private static String listedUnder(Event event) {
        String first = Subject.triggerOf(event.subject());
        return switch (event.type()) {
            case Event.LANDED, Event.UNHEALTHY, Event.RECOVERED -> first;
            default -> first + "/";
        };
    }

    private static NewDelivery delivery(long position, StoredEvent stored, Subscriber to) {
        return new NewDelivery(
                position,
                stored.position(),
                new Queues.Key(to.name(), stored.event().subject()));
    }
}
