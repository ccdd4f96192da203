package dev.landed.delivery;

import static java.util.stream.Collectors.toSet;

import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.problem.Snapshot;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Events that wait for a subscriber which is no longer configured. Nothing would ever send them, so they are a problem. */
public final class LeftDeliveries {
    private LeftDeliveries() {}

    /** @param served the subscribers that have a sender */
    static void review(Term term, DeliveryConfig config, Set<String> served, Instant now) {
        Predicate<String> removed = name -> !served.contains(name) && !config.receiverFrozen(name);
        Set<String> left = term.read(tx -> new Undelivered(tx).subscribers()).stream()
                .filter(removed)
                .collect(toSet());
        boolean upToDate = term.read(tx -> {
            Snapshot snapshot = new Snapshot(tx, now);
            return left.equals(snapshot.open(ProblemKind.SUBSCRIBER_REMOVED).keySet())
                    && Stream.of(SubscriberProblems.KINDS)
                            .flatMap(kind -> snapshot.open(kind).keySet().stream())
                            .noneMatch(removed);
        });
        if (!upToDate) {
            term.update(tx -> {
                Problems problems = new Problems(tx);
                for (ProblemKind kind : SubscriberProblems.KINDS) {
                    problems.endThose(kind, problem -> removed.test(problem.name()), ProblemOutcome.REMOVED);
                }
                problems.endThose(
                        ProblemKind.SUBSCRIBER_REMOVED,
                        problem -> served.contains(problem.name()),
                        ProblemOutcome.RECOVERED);
                problems.endThose(
                        ProblemKind.SUBSCRIBER_REMOVED,
                        problem -> !left.contains(problem.name()),
                        ProblemOutcome.REMOVED);
                left.forEach(name -> problems.set(ProblemKind.SUBSCRIBER_REMOVED, name, "", now));
                // One that is back has its parked events again.
                new Undelivered(tx)
                        .parked().stream()
                                .map(Undelivered.Stuck::subscriber)
                                .distinct()
                                .filter(served::contains)
                                .filter(name ->
                                        problems.find(ProblemKind.PARKED, name).isEmpty())
                                .forEach(name -> problems.set(ProblemKind.PARKED, name, "", now));
            });
        }
    }

    /** Gives up a subscriber's parked events and, if asked to, its pending ones. Says how many there were. */
    public static int dismiss(Tx tx, String subscriber, boolean pendingToo) {
        DeliveryStates states = new DeliveryStates(tx.handle());
        return states.dismiss(subscriber, Delivery.Status.PARKED)
                + (pendingToo ? states.dismiss(subscriber, Delivery.Status.PENDING) : 0);
    }
}
