package dev.landed.simulation;

import static dev.landed.simulation.Invariant.NO_SUBJECT_STARVES;

import dev.landed.delivery.Outcome;
import dev.landed.delivery.Queues;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Checks that one subscriber's subjects take turns. An endpoint that is failing is probed in another order. */
final class Turns {
    private final String subscriber;
    private final Auditor auditor;
    private final Set<String> inFlight = new HashSet<>();

    /** For each subject that is due, the others that have gone since. */
    private final Map<String, Set<String>> passedBy = new TreeMap<>();

    private boolean failing;

    Turns(String subscriber, Auditor auditor) {
        this.subscriber = subscriber;
        this.auditor = auditor;
    }

    void seeWhoWaits(Tx tx, Instant now) {
        List<String> waiting = new Queues(tx)
                .heads(subscriber, now, now, 1_000).stream()
                        .map(Queues.Head::subject)
                        .filter(subject -> !failing && !inFlight.contains(subject))
                        .toList();
        passedBy.keySet().retainAll(waiting);
        waiting.forEach(subject -> passedBy.putIfAbsent(subject, new HashSet<>()));
    }

    void started(String subject) {
        inFlight.add(subject);
        passedBy.remove(subject);
        passedBy.forEach((waiting, others) -> {
            boolean first = others.add(subject);
            // Later, since the one that waits may be started in this same step.
            auditor.later(() -> NO_SUBJECT_STARVES.check(
                    first || inFlight.contains(waiting),
                    "%s was sent %s twice while %s waited",
                    subscriber,
                    subject,
                    waiting));
        });
    }

    void ended(String subject, Outcome outcome) {
        inFlight.remove(subject);
        failing = !(outcome instanceof Outcome.Delivered);
        if (failing) {
            passedBy.clear();
        }
    }

    /** Turns are told apart by their time, so there are none to check while the clock stands still. */
    void forget() {
        passedBy.clear();
    }
}
