package dev.landed.delivery;

import static java.util.stream.Collectors.toMap;

import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses which of one subscriber's deliveries to attempt next. */
final class DueDeliveries {
    private static final Instant WHENEVER = Instant.ofEpochMilli(Long.MAX_VALUE);

    private final String subscriber;
    private final Set<String> inFlight;
    private boolean probedUntried;

    /** {@code event} is null if its row is damaged or gone. */
    record Due(Delivery delivery, @Nullable Event event) {}

    /** @param inFlight the subjects to pass over, as the sender keeps them */
    DueDeliveries(String subscriber, Set<String> inFlight) {
        this.subscriber = subscriber;
        this.inFlight = inFlight;
    }

    /** Up to {@code room} deliveries that the circuit lets through, each of another subject. */
    List<Due> next(Tx tx, Circuit circuit, Instant now, int room, boolean probing) {
        List<Delivery> deliveries = new Deliveries(tx)
                .at(choose(new Queues(tx), circuit, now, room, probing).stream()
                        .map(Queues.Head::position)
                        .toList());
        Map<Long, Event> events = new Events(tx)
                .at(deliveries.stream().map(Delivery::event).toList()).stream()
                        .collect(toMap(StoredEvent::position, StoredEvent::event));
        return deliveries.stream()
                .map(delivery -> new Due(delivery, events.get(delivery.event())))
                .toList();
    }

    private List<Queues.Head> choose(Queues queues, Circuit circuit, Instant now, int room, boolean probing) {
        int most = room + inFlight.size();
        if (circuit.nextProbe().isEmpty()) {
            return notInFlight(queues.heads(subscriber, now, now, most), room);
        }
        List<Queues.Head> heads = new ArrayList<>(probing ? nextProbe(queues, now) : List.of());
        if (circuit.admitsUntried(now)) {
            heads.addAll(queues.untriedHeads(subscriber, now, most));
        }
        return notInFlight(heads, room);
    }

    /** Events that hang the receiver look like an outage, so every other probe takes an untried one. */
    private List<Queues.Head> nextProbe(Queues queues, Instant now) {
        Optional<Queues.Head> untried = probedUntried ? Optional.empty() : queues.newestUntried(subscriber, now);
        probedUntried = untried.isPresent();
        return untried.map(List::of)
                .orElseGet(() -> notInFlight(queues.heads(subscriber, WHENEVER, now, 1 + inFlight.size()), 1));
    }

    private List<Queues.Head> notInFlight(List<Queues.Head> heads, int most) {
        return heads.stream()
                .filter(head -> !inFlight.contains(head.subject()))
                .distinct()
                .limit(most)
                .toList();
    }
}
