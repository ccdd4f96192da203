package dev.landed.delivery;

import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.problem.Snapshot;
import dev.landed.store.Pauses;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One subscriber's problems, as its sender comes to know them. The log hears when it begins and ceases to fail. */
public final class SubscriberProblems {
    private static final Logger LOG = LoggerFactory.getLogger(SubscriberProblems.class);
    static final ProblemKind[] KINDS = {ProblemKind.SUBSCRIBER_FAILING, ProblemKind.SUBSCRIBER_GONE, ProblemKind.PARKED
    };

    /** The reason of a {@code subscriber-failing} problem. */
    enum Failing {
        /** The destination takes nothing. */
        ALL,
        /** It takes the events of some subjects, and not those of others. */
        SOME,
        /** Landed itself could not work through the queue, which says nothing of the destination. */
        OWN
    }

    private @Nullable Failing failing;
    private String message = "";
    private boolean unstored;

    /** The problem that keeps all of a subscriber's events waiting, if it has one. */
    public static Optional<Problem> outage(Snapshot snapshot, String subscriber) {
        return snapshot.problem(ProblemKind.SUBSCRIBER_GONE, subscriber)
                .or(() -> snapshot.problem(ProblemKind.SUBSCRIBER_FAILING, subscriber)
                        .filter(problem -> !problem.reason().equals(Words.of(Failing.SOME))));
    }

    /** An earlier leader's own failures ended with it. An idle subscriber has no attempt that would end them. */
    static void endThoseOfEarlierLeaders(Tx tx) {
        new Problems(tx)
                .endThose(
                        ProblemKind.SUBSCRIBER_FAILING,
                        problem -> problem.reason().equals(Words.of(Failing.OWN)),
                        ProblemOutcome.RECOVERED);
    }

    void fails(Subscriber subscriber, Failing how, String why) {
        if (failing == null) {
            LOG.warn(
                    "Subscriber {} ({}) is not receiving events, which wait in the store: {}",
                    subscriber.name(),
                    subscriber.destination().describe(),
                    why);
        }
        unstored |= how != failing || !why.equals(message);
        failing = how;
        message = why;
    }

    void works(Subscriber subscriber) {
        if (failing != null) {
            LOG.info("Subscriber {} receives events again.", subscriber.name());
            unstored = true;
        }
        failing = null;
    }

    /** Stores a failure of Landed's own. It is not logged if the store fails too, as that is no news of one subscriber. */
    void failsByItself(Term term, Subscriber subscriber, String why, Instant now) {
        String whole = "Landed could not work through its queue. " + why;
        // A write that throws may have been committed.
        unstored = true;
        term.update(tx -> raise(tx, subscriber.name(), Failing.OWN, whole, now));
        fails(subscriber, Failing.OWN, whole);
    }

    void worksByItself(Subscriber subscriber) {
        if (failing == Failing.OWN) {
            works(subscriber);
        }
    }

    /** Stores what has changed since the last attempts were, if anything has. */
    void storeChanges(Term term, String subscriber, Instant now) {
        if (unstored) {
            term.update(tx -> store(tx, subscriber, false, false, now));
            unstored = false;
        }
    }

    /** In the transaction that stores some attempts, and after them. */
    void store(Tx tx, String subscriber, boolean anyDelivered, boolean anyFailed, Instant now) {
        Problems problems = new Problems(tx);
        Map<ProblemKind, Problem> open =
                problems.open(List.of(subscriber), KINDS).stream().collect(toMap(Problem::kind, problem -> problem));
        if (anyDelivered
                && open.containsKey(ProblemKind.SUBSCRIBER_GONE)
                && !tx.pauses().has(Pauses.Kind.SUBSCRIBER, subscriber)) {
            problems.set(ProblemKind.SUBSCRIBER_GONE, subscriber, null, now);
        }
        if (anyDelivered
                && open.containsKey(ProblemKind.PARKED)
                && !new Undelivered(tx).anyParkedOrRedelivered(subscriber)) {
            problems.set(ProblemKind.PARKED, subscriber, null, now);
        }
        Problem known = open.get(ProblemKind.SUBSCRIBER_FAILING);
        if (failing != null) {
            raise(tx, subscriber, failing, message, now);
        } else if (known != null || anyFailed) {
            Optional<String> refused = new Undelivered(tx).lastFailureOfAHead(subscriber);
            if (refused.isPresent()) {
                raise(tx, subscriber, Failing.SOME, refused.get(), now);
            } else if (anyDelivered || (known != null && known.reason().equals(Words.of(Failing.OWN)))) {
                problems.set(ProblemKind.SUBSCRIBER_FAILING, subscriber, null, now);
            }
        }
    }

    private static void raise(Tx tx, String subscriber, Failing how, String why, Instant now) {
        // A pause has ended the problem, and an attempt that was in flight must not bring it back.
        if (!tx.pauses().has(Pauses.Kind.SUBSCRIBER, subscriber)) {
            new Problems(tx)
                    .raise(List.of(Problem.of(
                            new Problem.Key(ProblemKind.SUBSCRIBER_FAILING, subscriber), now, Words.of(how), why)));
        }
    }
}
