package dev.landed.delivery;

import dev.landed.config.Subscriber;
import dev.landed.destination.Outcome;
import dev.landed.store.Deliveries;
import dev.landed.store.Delivery;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.time.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What follows from some attempts of one subscriber, to be stored in one transaction. */
final class AttemptResults {
    private static final Backoff RETRIES = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(10));
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);
    private static final String ACTOR = "landed";

    private final Subscriber subscriber;
    private final Circuit circuit;
    private final RandomGenerator random;
    private final List<Deliveries.Result> results = new ArrayList<>();
    private final List<Deliveries.Result> outdated = new ArrayList<>();
    private boolean cameBack;
    private @Nullable String gone;

    AttemptResults(Subscriber subscriber, Circuit circuit, RandomGenerator random) {
        this.subscriber = subscriber;
        this.circuit = circuit;
        this.random = random;
    }

    void add(Delivery delivery, Outcome outcome, Instant at) {
        Delivery.Attempt attempt = new Delivery.Attempt(at, outcome instanceof Outcome.Delivered, outcome.detail());
        if (attempt.succeeded()) {
            cameBack |= circuit.succeeded(at);
            results.add(new Deliveries.Done(delivery, attempt));
        } else if (outcome instanceof Outcome.Unsendable) {
            results.add(new Deliveries.Park(delivery, attempt));
        } else if (outcome instanceof Outcome.Gone) {
            gone = outcome.detail();
            results.add(new Deliveries.Retry(delivery, attempt, at, at));
        } else {
            Duration asked = outcome instanceof Outcome.Failed failed ? failed.retryAfter() : Duration.ZERO;
            Instant notBefore = at.plus(Collections.min(List.of(asked, LONGEST_RETRY_AFTER)));
            circuit.failed(delivery, outcome, notBefore, at);
            // Until something else gets through, this delivery's retries are the endpoint's probes.
            Backoff backoff = circuit.suspects(delivery) ? Circuit.PROBES : RETRIES;
            Instant due = Collections.max(List.of(notBefore, at.plus(backoff.after(delivery.attempts() + 1, random))));
            results.add(new Deliveries.Retry(delivery, attempt, due, notBefore));
        }
    }

    /** For an attempt at a destination that an edit has since replaced. What it answered says nothing of the new one. */
    void addOutdated(Delivery delivery, Outcome outcome, Instant at) {
        Delivery.Attempt attempt = new Delivery.Attempt(at, outcome instanceof Outcome.Delivered, outcome.detail());
        outdated.add(
                attempt.succeeded()
                        ? new Deliveries.Done(delivery, attempt)
                        : new Deliveries.Retry(delivery, attempt, at, at));
    }

    /** Stores it all, and returns the deliveries that were parked. It may be called again if the commit fails. */
    List<Deliveries.Result> store(Tx tx, Instant now) {
        List<Deliveries.Result> settled =
                results.stream().map(result -> parkedIfTooOld(tx, result)).toList();
        tx.deliveries().record(settled, now);
        tx.deliveries().record(outdated, now);
        if (subscriber.destination().groupsAlerts()) {
            tx.deliveries().supersedeEndedGroups(subscriber.name());
        }
        if (cameBack) {
            tx.queues().makeDueNow(subscriber.name(), now);
        }
        if (gone != null
                && tx.pauses()
                        .add(Pauses.Kind.SUBSCRIBER, subscriber.name(), new Pauses.Pause(now, ACTOR, gone, null))) {
            tx.timeline()
                    .add(List.of(new Timeline.Entry(
                            Timeline.aboutSubscriber(subscriber.name()), now, "pause", gone, ACTOR)));
        }
        return settled.stream().filter(Deliveries.Park.class::isInstance).toList();
    }

    List<String> subjects() {
        return Stream.concat(results.stream(), outdated.stream())
                .map(result -> result.delivery().subject())
                .toList();
    }

    private Deliveries.Result parkedIfTooOld(Tx tx, Deliveries.Result result) {
        Optional<Duration> limit = subscriber.destination().parkAfter();
        if (result instanceof Deliveries.Retry && gone == null && limit.isPresent()) {
            Instant since = result.delivery().tryingSince();
            if (since != null
                    && !result.attempt().at().isBefore(since.plus(limit.get()))
                    && tx.queues().hasNewer(result.delivery())) {
                return new Deliveries.Park(result.delivery(), result.attempt());
            }
        }
        return result;
    }
}
