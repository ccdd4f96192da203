package dev.landed.delivery;

import dev.landed.problem.Faults;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Why a subscriber is not receiving events, if it is not. The log hears when that begins and when it ends. */
final class SubscriberFault {
    private static final Logger LOG = LoggerFactory.getLogger(SubscriberFault.class);

    /** Begins a fault that is Landed's own, and says nothing of the destination. */
    private static final String OWN = "Landed could not work through its queue. ";

    private @Nullable String message;
    private boolean unstored;

    void raise(Subscriber subscriber, String why) {
        if (message == null) {
            LOG.warn(
                    "Subscriber {} ({}) is not receiving events, which wait in the store: {}",
                    subscriber.name(),
                    subscriber.destination().describe(),
                    why);
        }
        unstored |= !why.equals(message);
        message = why;
    }

    void clear(Subscriber subscriber) {
        if (message != null) {
            LOG.info("Subscriber {} receives events again.", subscriber.name());
            unstored = true;
        }
        message = null;
    }

    /** Stores a failure of Landed's own. It is not logged if the store fails too, as that is no news of one subscriber. */
    void raiseOwn(Term term, Subscriber subscriber, String why, Instant now) {
        // A write that throws may have been committed.
        unstored = true;
        term.update(tx -> new Faults(tx).set(Faults.Kind.SUBSCRIBER, subscriber.name(), OWN + why, now));
        raise(subscriber, OWN + why);
    }

    void clearOwn(Subscriber subscriber) {
        if (message != null && message.startsWith(OWN)) {
            clear(subscriber);
        }
    }

    /** An earlier leader's own failures ended with it. An idle subscriber has no attempt that would clear them. */
    static void clearThoseOfEarlierLeaders(Faults faults, Instant now) {
        faults.all().stream()
                .filter(fault -> fault.kind() == Faults.Kind.SUBSCRIBER
                        && fault.message().startsWith(OWN))
                .forEach(fault -> faults.set(fault.kind(), fault.name(), null, now));
    }

    boolean unstored() {
        return unstored;
    }

    /** Stores the fault, or its absence, in one transaction with other work. */
    <T> T storeWith(Term term, Subscriber subscriber, Instant now, Function<Tx, T> work) {
        T result = term.write(tx -> {
            new Faults(tx).set(Faults.Kind.SUBSCRIBER, subscriber.name(), message, now);
            return work.apply(tx);
        });
        unstored = false;
        return result;
    }
}
