package dev.landed.store;

import dev.landed.config.Subscriber;
import dev.landed.event.Event;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;

/** The way into the subscribers' queues. An event and its deliveries are stored together or not at all. */
public final class Outbox {
    private static final String QUEUE = """
            INSERT INTO deliveries (position, event, subscriber, subject, status, by_hand, queued_at, due_at)
            VALUES (?, ?, ?, ?, 'pending', ?, ?, CASE
                WHEN NOT EXISTS (SELECT 1 FROM deliveries WHERE subscriber = ? AND subject = ? AND status = 'pending')
                THEN CAST(? AS BIGINT) END)
            """;

    private final Handle handle;
    private final DaemonRow daemon;

    /** An event and who is to get it. */
    public record NewEvent(Event event, List<Subscriber> to) {}

    private record NewDelivery(long position, StoredEvent stored, Subscriber to) {
        Queues.Key queue() {
            return new Queues.Key(to.name(), stored.event().subject());
        }
    }

    Outbox(Handle handle, DaemonRow daemon) {
        this.handle = handle;
        this.daemon = daemon;
    }

    /** Stores new events, of which a subject has at most one that is landed. */
    public void post(List<NewEvent> newEvents, Instant now) {
        List<NewDelivery> deliveries = store(newEvents);
        List<Queues.Key> caughtUp = deliveries.stream()
                .filter(delivery -> delivery.to().catchUp() == Subscriber.CatchUp.LATEST
                        && delivery.stored().event().landed())
                .map(NewDelivery::queue)
                .toList();
        Queues queues = new Queues(handle);
        List<Queues.Wait> waits = caughtUp.stream()
                .map(Queues.Key::subscriber)
                .distinct()
                .flatMap(subscriber -> queues.waits(subscriber, now).stream())
                .toList();
        queues.supersede(caughtUp, now);
        queue(deliveries, false, now);
        queues.applyRetryAfter(waits);
    }

    /** Stores an event that an operator asked for, which neither supersedes nor is superseded. */
    public void postByHand(NewEvent newEvent, Instant now) {
        queue(store(List.of(newEvent)), true, now);
    }

    /** Puts stored events at the back of a subscriber's queues. A parked delivery moves there with its attempts. */
    public void redeliver(List<StoredEvent> events, Subscriber to, Instant now) {
        long position = daemon.positions(events.size());
        List<NewDelivery> deliveries = new ArrayList<>();
        for (StoredEvent event : events) {
            deliveries.add(new NewDelivery(position++, event, to));
        }
        int[] moved = Sql.batch(
                handle,
                """
                UPDATE deliveries SET position = ?, status = 'pending', by_hand = TRUE, queued_at = ?, trying_since = NULL
                WHERE position = (SELECT min(position) FROM deliveries WHERE event = ? AND subscriber = ? AND status = 'parked')
                """,
                deliveries,
                delivery -> Sql.row(
                        delivery.position(),
                        now.toEpochMilli(),
                        delivery.stored().position(),
                        to.name()));
        queue(
                IntStream.range(0, moved.length)
                        .filter(i -> moved[i] == 0)
                        .mapToObj(deliveries::get)
                        .toList(),
                true,
                now);
        new Queues(handle)
                .advance(deliveries.stream().map(NewDelivery::queue).distinct().toList(), now);
    }

    private List<NewDelivery> store(List<NewEvent> newEvents) {
        if (newEvents.isEmpty()) {
            return List.of();
        }
        long position = daemon.positions(newEvents.stream()
                .mapToInt(newEvent -> 1 + newEvent.to().size())
                .sum());
        List<StoredEvent> events = new ArrayList<>();
        List<NewDelivery> deliveries = new ArrayList<>();
        for (NewEvent newEvent : newEvents) {
            StoredEvent stored = new StoredEvent(position++, newEvent.event());
            events.add(stored);
            for (Subscriber subscriber : newEvent.to()) {
                deliveries.add(new NewDelivery(position++, stored, subscriber));
            }
        }
        Sql.batch(handle, """
                INSERT INTO events (position, id, type, subject, trigger_name, sequence, made_at, body)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                """, events, stored -> {
            Event event = stored.event();
            return Sql.row(
                    stored.position(),
                    event.id(),
                    event.type(),
                    event.subject(),
                    Subject.triggerOf(event.subject()),
                    event.sequence(),
                    event.time().toEpochMilli(),
                    event.body());
        });
        return deliveries;
    }

    private void queue(List<NewDelivery> deliveries, boolean byHand, Instant now) {
        long time = now.toEpochMilli();
        Sql.batch(handle, QUEUE, deliveries, delivery -> {
            Queues.Key queue = delivery.queue();
            return Sql.row(
                    delivery.position(),
                    delivery.stored().position(),
                    queue.subscriber(),
                    queue.subject(),
                    byHand,
                    time,
                    queue.subscriber(),
                    queue.subject(),
                    time);
        });
    }
}
