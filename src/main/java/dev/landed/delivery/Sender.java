package dev.landed.delivery;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.time.Durations;
import dev.landed.event.Event;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.store.Pauses;
import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import dev.landed.trigger.LogFields;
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
    private static final Duration LOOK_FOR_RETRIES_EVERY = Duration.ofMillis(250);

    /** How long attempts may go without one ending, beyond their own timeout, before that is a fault. */
    private static final Duration STALLED_AFTER = Duration.ofSeconds(30);

    private final Term term;
    private final DeliveryWiring wiring;
    private final Queue<EndedAttempt> ended = new ConcurrentLinkedQueue<>();

    /** A subject stays here until its attempt has been stored, which is what keeps its events in order. */
    private final Set<String> inFlight = new HashSet<>();

    /** Those in flight to a destination that an edit has since replaced. */
    private final Set<String> outdated = new HashSet<>();

    private final DueDeliveries due;
    private final SubscriberProblems problems = new SubscriberProblems();
    private Subscriber subscriber;
    private Transport transport;
    private Circuit circuit;
    private @Nullable AttemptResults unstored;
    private Instant lastProgress = Instant.MIN;
    private Instant restUntil = Instant.MIN;

    Sender(Subscriber subscriber, Term term, DeliveryWiring wiring) {
        this.subscriber = subscriber;
        this.term = term;
        this.wiring = wiring;
        due = new DueDeliveries(subscriber.name(), inFlight);
        transport = open(subscriber);
        circuit = new Circuit(wiring.random());
    }

    /** Follows an edit. One to the destination's own keys may have fixed it, so the backlog is then retried now. */
    void serve(Subscriber edited, Instant now) {
        if (!edited.destination().configuredAs(subscriber.destination())) {
            term.update(tx -> new Queues(tx).forgetWaits(edited.name(), now));
            outdated.addAll(inFlight);
            circuit = new Circuit(wiring.random());
        }
        if (!edited.destination().equals(subscriber.destination())) {
            Transport old = transport;
            transport = open(edited);
            old.close();
        }
        subscriber = edited;
    }

    /**
     * Stores the attempts that have ended and, if asked to, starts those that are due. Says when more may be, if it
     * knows of any. What goes wrong becomes this subscriber's fault, unless the store cannot take that either.
     */
    Optional<Instant> step(Instant now, boolean sending) {
        try {
            while (unstored != null || !ended.isEmpty()) {
                settle(now);
            }
            Optional<Instant> next = sending ? send(now) : Optional.empty();
            problems.worksByItself(subscriber);
            noteStall(now);
            problems.storeChanges(term, subscriber.name(), now);
            return next;
        } catch (Term.Ended e) {
            throw e;
        } catch (RuntimeException e) {
            String why = e instanceof StoreFailure
                    ? String.valueOf(e.getMessage())
                    : unexpected(e).detail();
            problems.failsByItself(term, subscriber, why, now);
            return Optional.empty();
        }
    }

    private Transport open(Subscriber served) {
        try {
            return wiring.transports().apply(served.destination());
        } catch (RuntimeException | LinkageError e) {
            return new BrokenTransport(unexpected(e).detail());
        }
    }

    private void noteStall(Instant now) {
        Duration longest = STALLED_AFTER.plus(transport.timeout());
        if (!inFlight.isEmpty() && !now.isBefore(lastProgress.plus(longest))) {
            problems.fails(
                    subscriber,
                    SubscriberProblems.Failing.ALL,
                    "It has taken no event for over " + Durations.format(longest)
                            + ". Check that its reader is running and reading");
        }
    }

    /** Results stay in memory until they are committed, so a write that fails is made again. */
    private void settle(Instant now) {
        if (unstored == null) {
            unstored = takeEnded(now);
        }
        AttemptResults results = unstored;
        List<EndedAttempt> parked = term.write(tx -> results.store(tx, problems, now));
        results.subjects().forEach(inFlight::remove);
        outdated.retainAll(inFlight);
        unstored = null;
        if (!parked.isEmpty()) {
            logParked(parked);
        }
    }

    private void logParked(List<EndedAttempt> parked) {
        List<Long> positions =
                parked.stream().map(result -> result.delivery().event()).toList();
        Map<Long, String> ids = term.read(tx -> new Events(tx).at(positions)).stream()
                .collect(toMap(StoredEvent::position, stored -> stored.event().id()));
        parked.forEach(result -> LogFields.ofSubject(result.delivery().subject())
                .event(ids.get(result.delivery().event()))
                .warn(
                        LOG,
                        "A delivery of {} to {} is parked ({}). landed redeliver --parked --to {} sends it again.",
                        result.delivery().subject(),
                        subscriber.name(),
                        result.outcome().detail(),
                        subscriber.name()));
    }

    private AttemptResults takeEnded(Instant now) {
        AttemptResults results = new AttemptResults(subscriber, circuit, wiring.random());
        lastProgress = now;
        for (EndedAttempt attempt = ended.poll(); attempt != null; attempt = ended.poll()) {
            restUntil = attempt.at().plus(subscriber.destination().spacing());
            if (outdated.contains(attempt.delivery().subject())) {
                results.addOutdated(attempt);
            } else {
                noteFault(attempt);
                results.add(attempt);
            }
        }
        return results;
    }

    private Optional<Instant> send(Instant now) {
        if (!subscriber.destination().spacing().isZero() && now.isBefore(restUntil)) {
            return Optional.of(restUntil);
        }
        Optional<Instant> probe = circuit.nextProbe();
        boolean many = probe.isEmpty() || circuit.admitsUntried(now);
        int room = (many ? transport.concurrency() : 1) - inFlight.size();
        boolean probing = probe.isPresent() && !now.isBefore(probe.get());
        if (room <= 0 || !(many || probing)) {
            return room <= 0 ? Optional.empty() : probe;
        }
        List<DueDeliveries.Due> batch = new ArrayList<>();
        Optional<Instant> nextDue = term.read(tx -> {
            Optional<Instant> first = new Queues(tx).nextDue(subscriber.name());
            // A probe does not wait for any one delivery's back-off.
            if (first.isPresent()
                    && (probing || !first.get().isAfter(now))
                    && !tx.pauses().has(Pauses.Kind.SUBSCRIBER, subscriber.name())) {
                batch.addAll(due.next(tx, circuit, now, room, probing));
            }
            return first;
        });
        if (probing && !batch.isEmpty()) {
            circuit.probing(now);
        }
        batch.forEach(next -> start(next, now));
        return circuit.nextProbe()
                .filter(now::isBefore)
                .or(() -> nextDue.map(first -> first.isAfter(now) ? first : now.plus(LOOK_FOR_RETRIES_EVERY)));
    }

    /** After the clock was set back, when its waits would end too late. */
    void forgetWaits() {
        circuit = new Circuit(wiring.random());
        restUntil = Instant.MIN;
    }

    boolean groupsAlerts() {
        return subscriber.destination().groupsAlerts();
    }

    boolean idle() {
        return inFlight.isEmpty();
    }

    void close() {
        transport.close();
    }

    private void start(DueDeliveries.Due next, Instant now) {
        if (inFlight.isEmpty()) {
            lastProgress = now;
        }
        inFlight.add(next.delivery().subject());

        Event event = next.event();
        var unused = (event == null
                        ? CompletableFuture.<Outcome>completedFuture(
                                new Outcome.Unsendable("Its event cannot be read from the store"))
                        : CompletableFuture.completedFuture(event).thenCompose(transport::send))
                .exceptionally(Sender::unexpected)
                .thenAccept(outcome -> {
                    EndedAttempt attempt = new EndedAttempt(
                            next.delivery(), outcome, wiring.clock().instant());
                    measure(attempt, now);
                    ended.add(attempt);
                    wiring.attemptEnded().run();
                });
    }

    /** The exception's message may quote a header or a URL, so only its class is passed on. */
    private static Outcome unexpected(Throwable failure) {
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        return new Outcome.Unanswered("Landed failed with " + cause.getClass().getName());
    }

    private void measure(EndedAttempt attempt, Instant started) {
        wiring.meters()
                .timer(
                        "landed.attempts",
                        "subscriber",
                        attempt.delivery().subscriber(),
                        "outcome",
                        attempt.delivered() ? "delivered" : "failed")
                .record(Duration.between(started, attempt.at()));
    }

    /** An event that fails while others get through is no fault of the subscriber. */
    private void noteFault(EndedAttempt attempt) {
        Outcome outcome = attempt.outcome();
        if (outcome instanceof Outcome.Delivered) {
            problems.works(subscriber);
        } else if (outcome instanceof Outcome.Unreachable
                || ((outcome instanceof Outcome.Failed || outcome instanceof Outcome.Unanswered)
                        && circuit.suspects(attempt.delivery()))) {
            problems.fails(subscriber, SubscriberProblems.Failing.ALL, outcome.detail());
        }
    }
}
