package dev.landed.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.landed.config.Subscriber;
import dev.landed.event.Event;
import dev.landed.store.Deliveries;
import dev.landed.store.Delivery;
import dev.landed.store.Faults;
import dev.landed.store.Pauses;
import dev.landed.store.Queues;
import dev.landed.store.StoredEvent;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works through one subscriber's queues. It holds no more deliveries in memory than it has in flight. */
final class Sender {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);

    /** How often to look for a retry that has come due while other deliveries are in flight. */
    private static final Duration GLANCE = Duration.ofMillis(250);

    private static final Instant WHENEVER = Instant.ofEpochMilli(Long.MAX_VALUE);

    private final Term term;
    private final DeliveryWiring wiring;
    private final Queue<Ended> ended = new ConcurrentLinkedQueue<>();

    /** A subject stays here until its attempt has been stored, which is what keeps its events in order. */
    private final Set<String> inFlight = new HashSet<>();

    private Subscriber subscriber;
    private Transport transport;
    private Circuit circuit;
    private @Nullable AttemptResults unstored;
    private @Nullable String fault;
    private boolean probedUntried;

    private record Ended(Delivery delivery, Outcome outcome, Instant started, Instant at) {}

    private record DueDelivery(Delivery delivery, Event event) {}

    Sender(Subscriber subscriber, Term term, DeliveryWiring wiring) {
        this.subscriber = subscriber;
        this.term = term;
        this.wiring = wiring;
        transport = wiring.transports().apply(subscriber.destination());
        circuit = new Circuit(wiring.random());
    }

    /** Follows an edit. A new destination may be the fix that the backlog waits for, so it is tried at once. */
    void serve(Subscriber edited, Instant now) {
        if (!edited.destination().equals(subscriber.destination())) {
            term.update(tx -> tx.queues().makeDueNow(edited.name(), now));
            Transport old = transport;
            transport = wiring.transports().apply(edited.destination());
            circuit = new Circuit(wiring.random());
            old.close();
        }
        subscriber = edited;
    }

    /** Stores the attempts that have ended. */
    void settle(Instant now) {
        if (unstored == null && !ended.isEmpty()) {
            unstored = new AttemptResults(subscriber, circuit, wiring.random());
            for (Ended attempt = ended.poll(); attempt != null; attempt = ended.poll()) {
                report(attempt);
                unstored.add(attempt.delivery(), attempt.outcome(), attempt.at());
            }
        }
        AttemptResults results = unstored;
        if (results != null) {
            List<Deliveries.Result> parked = term.write(tx -> {
                tx.faults().set(Faults.Kind.SUBSCRIBER, subscriber.name(), fault, now);
                return results.store(tx, now);
            });
            results.subjects().forEach(inFlight::remove);
            unstored = null;
            parked.forEach(result -> LOG.warn(
                    "A delivery of {} to {} is parked ({}). landed redeliver --parked --to {} sends it again.",
                    result.delivery().subject(),
                    subscriber.name(),
                    result.attempt().detail(),
                    subscriber.name()));
        }
    }

    /** Starts the attempts that are due, and says when more may be, if it knows of any. */
    Optional<Instant> send(Instant now) {
        Optional<Instant> probe = circuit.nextProbe();
        int room = (probe.isPresent() ? 1 : transport.concurrency()) - inFlight.size();
        if (room <= 0 || probe.filter(now::isBefore).isPresent()) {
            return room <= 0 ? Optional.empty() : probe;
        }
        List<DueDelivery> batch = new ArrayList<>();
        Optional<Instant> nextDue = term.read(tx -> {
            Optional<Instant> first = tx.queues().nextDue(subscriber.name());
            // A probe does not wait for any one delivery's back-off.
            Instant dueBy = probe.isPresent() ? WHENEVER : now;
            if (first.isPresent()
                    && !first.get().isAfter(dueBy)
                    && !tx.pauses().of(Pauses.Kind.SUBSCRIBER).containsKey(subscriber.name())) {
                batch.addAll(fetch(tx, probe.isPresent() ? nextProbe(tx, now) : due(tx, now, room)));
            }
            return first;
        });
        if (probe.isPresent() && !batch.isEmpty()) {
            circuit.probing(now);
        }
        batch.forEach(next -> start(next, now));
        return nextDue.map(due -> due.isAfter(now) ? due : now.plus(GLANCE));
    }

    boolean idle() {
        return inFlight.isEmpty();
    }

    void close() {
        transport.close();
    }

    private List<Queues.Head> due(Tx tx, Instant now, int room) {
        return tx.queues().heads(subscriber.name(), now, now, room + inFlight.size()).stream()
                .filter(head -> !inFlight.contains(head.subject()))
                .limit(room)
                .toList();
    }

    /** Events that are refused for their own sake look like an outage, so every other probe takes an untried one. */
    private List<Queues.Head> nextProbe(Tx tx, Instant now) {
        Optional<Queues.Head> untried =
                probedUntried ? Optional.empty() : tx.queues().newestUntried(subscriber.name());
        probedUntried = untried.isPresent();
        return untried.map(List::of).orElseGet(() -> tx.queues().heads(subscriber.name(), WHENEVER, now, 1));
    }

    private static List<DueDelivery> fetch(Tx tx, List<Queues.Head> heads) {
        List<Delivery> deliveries =
                tx.deliveries().at(heads.stream().map(Queues.Head::position).toList());
        Map<Long, Event> events = tx
                .events()
                .at(deliveries.stream().map(Delivery::event).toList())
                .stream()
                .collect(toMap(StoredEvent::position, StoredEvent::event));
        return deliveries.stream()
                .map(delivery -> new DueDelivery(delivery, requireNonNull(events.get(delivery.event()))))
                .toList();
    }

    private void start(DueDelivery next, Instant now) {
        inFlight.add(next.delivery().subject());
        var unused = CompletableFuture.completedFuture(next.event())
                .thenCompose(transport::send)
                .exceptionally(Sender::unexpected)
                .thenAccept(outcome -> {
                    ended.add(new Ended(
                            next.delivery(), outcome, now, wiring.clock().instant()));
                    wiring.attemptEnded().run();
                });
    }

    /** The exception's message may quote a header or a URL, so only its class is passed on. */
    private static Outcome unexpected(Throwable failure) {
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        return new Outcome.Failed("Landed failed with " + cause.getClass().getName(), Duration.ZERO);
    }

    private void report(Ended attempt) {
        boolean delivered = attempt.outcome() instanceof Outcome.Delivered;
        wiring.meters()
                .timer(
                        "landed.attempts",
                        "subscriber",
                        subscriber.name(),
                        "outcome",
                        delivered ? "delivered" : "failed")
                .record(Duration.between(attempt.started(), attempt.at()));
        if (delivered) {
            if (fault != null) {
                LOG.info("Subscriber {} receives events again.", subscriber.name());
            }
            fault = null;
        } else if (!(attempt.outcome() instanceof Outcome.Unsendable)
                && (circuit.suspects(attempt.delivery()) || !(attempt.outcome() instanceof Outcome.Failed))) {
            if (fault == null) {
                LOG.warn(
                        "Subscriber {} ({}) is not receiving events, which wait in the store: {}",
                        subscriber.name(),
                        subscriber.destination().describe(),
                        attempt.outcome().detail());
            }
            fault = attempt.outcome().detail();
        }
    }
}
