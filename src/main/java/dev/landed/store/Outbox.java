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
    public record Letter(Event event, List<Subscriber> to) {}

    private record Parcel(long position, StoredEvent stored, Subscriber to) {
        Queues.Key queue() {
            return new Queues.Key(to.name(), stored.event().subject());
        }
    }

    Outbox(Handle handle, DaemonRow daemon) {
        this.handle = handle;
        this.daemon = daemon;
    }

    /** Stores new events, of which a subject has at most one that is landed. */
    public void post(List<Letter> letters, Instant now) {
        List<Parcel> parcels = store(letters);
        List<Queues.Key> caughtUp = parcels.stream()
                .filter(parcel -> parcel.to().catchUp() == Subscriber.CatchUp.LATEST
                        && parcel.stored().event().landed())
                .map(Parcel::queue)
                .toList();
        Queues queues = new Queues(handle);
        List<Queues.Wait> waits = caughtUp.stream()
                .map(Queues.Key::subscriber)
                .distinct()
                .flatMap(subscriber -> queues.waits(subscriber, now).stream())
                .toList();
        queues.supersede(caughtUp, now);
        queue(parcels, false, now);
        queues.impose(waits);
    }

    /** Stores an event that an operator asked for, which neither supersedes nor is superseded. */
    public void postByHand(Letter letter, Instant now) {
        queue(store(List.of(letter)), true, now);
    }

    /** Puts stored events at the back of a subscriber's queues. A parked delivery moves there with its attempts. */
    public void redeliver(List<StoredEvent> events, Subscriber to, Instant now) {
        long position = daemon.positions(events.size());
        List<Parcel> parcels = new ArrayList<>();
        for (StoredEvent event : events) {
            parcels.add(new Parcel(position++, event, to));
        }
        int[] moved = Sql.batch(
                handle,
                """
                UPDATE deliveries SET position = ?, status = 'pending', by_hand = TRUE, queued_at = ?, trying_since = NULL
                WHERE position = (SELECT min(position) FROM deliveries WHERE event = ? AND subscriber = ? AND status = 'parked')
                """,
                parcels,
                parcel -> Sql.row(
                        parcel.position(), now.toEpochMilli(), parcel.stored().position(), to.name()));
        queue(
                IntStream.range(0, moved.length)
                        .filter(i -> moved[i] == 0)
                        .mapToObj(parcels::get)
                        .toList(),
                true,
                now);
        new Queues(handle)
                .advance(parcels.stream().map(Parcel::queue).distinct().toList(), now);
    }

    private List<Parcel> store(List<Letter> letters) {
        if (letters.isEmpty()) {
            return List.of();
        }
        long position = daemon.positions(
                letters.stream().mapToInt(letter -> 1 + letter.to().size()).sum());
        List<StoredEvent> events = new ArrayList<>();
        List<Parcel> parcels = new ArrayList<>();
        for (Letter letter : letters) {
            StoredEvent stored = new StoredEvent(position++, letter.event());
            events.add(stored);
            for (Subscriber subscriber : letter.to()) {
                parcels.add(new Parcel(position++, stored, subscriber));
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
        return parcels;
    }

    private void queue(List<Parcel> parcels, boolean byHand, Instant now) {
        long time = now.toEpochMilli();
        Sql.batch(handle, QUEUE, parcels, parcel -> {
            Queues.Key queue = parcel.queue();
            return Sql.row(
                    parcel.position(),
                    parcel.stored().position(),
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
