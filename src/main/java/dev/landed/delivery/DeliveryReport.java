package dev.landed.delivery;

import dev.landed.base.text.Words;
import dev.landed.problem.Problem;
import dev.landed.problem.Severity;
import dev.landed.problem.Snapshot;
import dev.landed.store.Pauses;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One event on its way to one subscriber.
 *
 * @param summary where it stands and why, for people
 * @param byHand whether an operator asked for it
 * @param dueAt null unless it is pending and first in its subject's queue
 * @param recentAttempts the last few of {@code attempts}, oldest first
 */
public record DeliveryReport(
        String subscriber,
        Delivery.Status status,
        Severity severity,
        String summary,
        boolean byHand,
        @Nullable Instant dueAt,
        int attempts,
        List<Delivery.Attempt> recentAttempts) {

    private record Progress(Severity severity, String summary) {}

    public static DeliveryReport of(Snapshot snapshot, DeliveryConfig config, Delivery delivery) {
        Progress progress = switch (delivery.status()) {
            case DELIVERED -> new Progress(Severity.OK, "delivered" + lastAttempt(snapshot, delivery, " "));
            case SUPERSEDED -> new Progress(Severity.OK, "superseded by a newer event");
            case PARKED ->
                new Progress(
                        Severity.PROBLEM,
                        "parked after " + Words.count(delivery.attempts(), "attempt")
                                + lastAttempt(snapshot, delivery, ", the last "));
            case DISMISSED -> new Progress(Severity.OK, "dismissed by an operator");
            case PENDING -> pending(snapshot, config, delivery);
        };
        return new DeliveryReport(
                delivery.subscriber(),
                delivery.status(),
                progress.severity(),
                progress.summary(),
                delivery.byHand(),
                delivery.dueAt(),
                delivery.attempts(),
                delivery.recentAttempts());
    }

    private static Progress pending(Snapshot snapshot, DeliveryConfig config, Delivery delivery) {
        String subscriber = delivery.subscriber();
        if (config.subscriber(subscriber).isEmpty()) {
            return new Progress(
                    Severity.PROBLEM,
                    config.receiverFrozen(subscriber)
                            ? "pending until its team's files are fixed"
                            : "pending, but the subscriber is no longer configured");
        }
        Optional<Pauses.Pause> pause = snapshot.pause(Pauses.Kind.SUBSCRIBER, subscriber);
        if (pause.isPresent()) {
            return new Progress(
                    Severity.HELD,
                    "pending, since the subscriber was paused by " + pause.get().actor()
                            + pause.get().terms(snapshot.now()));
        }
        if (delivery.attempts() > 0) {
            return new Progress(
                    Severity.PROBLEM,
                    "pending after " + Words.count(delivery.attempts(), "failed attempt")
                            + lastAttempt(snapshot, delivery, ", the last "));
        }
        Optional<Problem> fault = SubscriberProblems.outage(snapshot, subscriber);
        if (fault.isPresent()) {
            return new Progress(
                    Severity.PROBLEM,
                    "pending, since the subscriber is failing: " + fault.get().detail());
        }
        return delivery.dueAt() == null
                ? new Progress(Severity.HELD, "pending behind an earlier event")
                : new Progress(Severity.OK, "pending, about to be sent");
    }

    private static String lastAttempt(Snapshot snapshot, Delivery delivery, String lead) {
        return delivery.recentAttempts().stream()
                .reduce((earlier, later) -> later)
                .map(last -> lead + snapshot.ago(last.at()) + (last.detail().isEmpty() ? "" : ": " + last.detail()))
                .orElse("");
    }
}
