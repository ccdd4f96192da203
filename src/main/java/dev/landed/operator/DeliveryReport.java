package dev.landed.operator;

import dev.landed.store.Delivery;
import dev.landed.store.Pauses;
import dev.landed.trigger.Words;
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

    static DeliveryReport of(Scene scene, Delivery delivery) {
        Progress progress = switch (delivery.status()) {
            case DELIVERED -> new Progress(Severity.OK, "delivered" + lastAttempt(scene, delivery, " "));
            case SUPERSEDED -> new Progress(Severity.OK, "superseded by a newer event");
            case PARKED ->
                new Progress(
                        Severity.PROBLEM,
                        "parked after " + Words.count(delivery.attempts(), "attempt")
                                + lastAttempt(scene, delivery, ", the last "));
            case PENDING -> pending(scene, delivery);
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

    private static Progress pending(Scene scene, Delivery delivery) {
        String subscriber = delivery.subscriber();
        if (scene.config().subscribers().stream()
                .noneMatch(known -> known.name().equals(subscriber))) {
            return new Progress(Severity.OK, "pending, but the subscriber is no longer configured");
        }
        Optional<Pauses.Pause> pause = scene.pause(Pauses.Kind.SUBSCRIBER, subscriber);
        if (pause.isPresent()) {
            return new Progress(
                    Severity.HELD,
                    "pending, since the subscriber was paused by " + pause.get().actor());
        }
        if (delivery.attempts() > 0) {
            return new Progress(
                    Severity.PROBLEM,
                    "pending after " + Words.count(delivery.attempts(), "failed attempt")
                            + lastAttempt(scene, delivery, ", the last "));
        }
        Optional<Status.Fault> fault = scene.fault(Status.Source.SUBSCRIBER, subscriber);
        if (fault.isPresent()) {
            return new Progress(
                    Severity.PROBLEM,
                    "pending, since the subscriber is failing: " + fault.get().message());
        }
        return delivery.dueAt() == null
                ? new Progress(Severity.HELD, "pending behind an earlier event")
                : new Progress(Severity.OK, "pending, about to be sent");
    }

    private static String lastAttempt(Scene scene, Delivery delivery, String lead) {
        return delivery.recentAttempts().stream()
                .reduce((earlier, later) -> later)
                .map(last -> lead + scene.ago(last.at()) + (last.detail().isEmpty() ? "" : ": " + last.detail()))
                .orElse("");
    }
}
