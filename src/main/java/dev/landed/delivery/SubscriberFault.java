package dev.landed.delivery;

import dev.landed.config.Subscriber;
import dev.landed.store.Faults;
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

    /** Clears the fault if this is what it says. */
    void withdraw(Subscriber subscriber, String why) {
        if (why.equals(message)) {
            clear(subscriber);
        }
    }

    boolean unstored() {
        return unstored;
    }

    /** Stores the fault, or its absence, in one transaction with other work. */
    <T> T storeWith(Term term, Subscriber subscriber, Instant now, Function<Tx, T> work) {
        T result = term.write(tx -> {
            tx.faults().set(Faults.Kind.SUBSCRIBER, subscriber.name(), message, now);
            return work.apply(tx);
        });
        unstored = false;
        return result;
    }
}
