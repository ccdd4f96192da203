package dev.landed.delivery;

import dev.landed.base.time.Backoff;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Problems;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What follows from some attempts of one subscriber, to be stored in one transaction. */
final class AttemptResults {
    private static final Backoff RETRIES = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(10));
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);
    private static final String ACTOR = "landed";

    private final Subscriber subscriber;
    private final Circuit circuit;
    private final RandomGenerator random;
    private final List<String> subjects = new ArrayList<>();
    private final List<EndedAttempt> delivered = new ArrayList<>();
    private final List<EndedAttempt> unsendable = new ArrayList<>();
    private final List<Deliveries.Retry> failed = new ArrayList<>();
    private final List<Deliveries.Retry> outdated = new ArrayList<>();
    private boolean cameBack;
    private @Nullable String gone;

    AttemptResults(Subscriber subscriber, Circuit circuit, RandomGenerator random) {
        this.subscriber = subscriber;
        this.circuit = circuit;
        this.random = random;
    }

    void add(EndedAttempt attempt) {
        Delivery delivery = attempt.delivery();
        Outcome outcome = attempt.outcome();
        Instant at = attempt.at();
        subjects.add(delivery.subject());
        if (attempt.delivered()) {
            cameBack |= circuit.succeeded(at);
            delivered.add(attempt);
        } else if (outcome instanceof Outcome.Unsendable) {
            unsendable.add(attempt);
        } else if (outcome instanceof Outcome.Gone) {
            gone = outcome.detail();
            failed.add(new Deliveries.Retry(attempt, at, at));
        } else {
            Duration asked = outcome instanceof Outcome.Failed refused ? refused.retryAfter() : Duration.ZERO;
            Instant notBefore = at.plus(Collections.min(List.of(asked, LONGEST_RETRY_AFTER)));
            circuit.failed(delivery, outcome, notBefore, at);
            // Until something else gets through, this delivery's retries are the endpoint's probes.
            Backoff backoff = circuit.suspects(delivery) ? Circuit.PROBES : RETRIES;
            Instant due = Collections.max(List.of(notBefore, at.plus(backoff.after(delivery.attempts() + 1, random))));
            failed.add(new Deliveries.Retry(attempt, due, notBefore));
        }
    }

    /** For an attempt at a destination that an edit has since replaced. What it answered says nothing of the new one. */
    void addOutdated(EndedAttempt attempt) {
        subjects.add(attempt.delivery().subject());
        if (attempt.delivered()) {
            delivered.add(attempt);
        } else {
            outdated.add(new Deliveries.Retry(attempt, attempt.at(), attempt.at()));
        }
    }

    /** Stores it all, and returns the deliveries that were parked. It may be called again if the commit fails. */
    List<EndedAttempt> store(Tx tx, SubscriberProblems problems, Instant now) {
        List<EndedAttempt> parked = new ArrayList<>(unsendable);
        List<Deliveries.Retry> retries = new ArrayList<>(outdated);
        for (Deliveries.Retry retry : failed) {
            if (tooOld(tx, retry.attempt())) {
                parked.add(retry.attempt());
            } else {
                retries.add(retry);
            }
        }
        new Deliveries(tx).deliver(delivered, now);
        new Deliveries(tx).park(parked, now);
        new Deliveries(tx).retry(retries, now);
        if (subscriber.destination().groupsAlerts()) {
            new Deliveries(tx).supersedeEndedGroups(subscriber.name());
        }
        if (cameBack) {
            new Queues(tx).makeDueNow(subscriber.name(), now);
        }
        if (gone != null
                && tx.pauses()
                        .add(Pauses.Kind.SUBSCRIBER, subscriber.name(), new Pauses.Pause(now, ACTOR, gone, null))) {
            tx.timeline()
                    .add(List.of(new Timeline.Entry(
                            Timeline.aboutSubscriber(subscriber.name()), now, "pause", gone, ACTOR)));
        }
        if (gone != null) {
            new Problems(tx).set(ProblemKind.SUBSCRIBER_GONE, subscriber.name(), gone, now);
        }
        if (!parked.isEmpty()) {
            new Problems(tx)
                    .set(
                            ProblemKind.PARKED,
                            subscriber.name(),
                            parked.get(0).outcome().detail(),
                            now);
        }
        problems.store(tx, subscriber.name(), !delivered.isEmpty(), !failed.isEmpty(), now);
        return parked;
    }

    List<String> subjects() {
        return subjects;
    }

    private boolean tooOld(Tx tx, EndedAttempt attempt) {
        Duration limit = subscriber.destination().parkAfter().orElse(null);
        Instant since = attempt.delivery().tryingSince();
        return gone == null
                && limit != null
                && since != null
                && !attempt.at().isBefore(since.plus(limit))
                && new Queues(tx).hasNewer(attempt.delivery());
    }
}
