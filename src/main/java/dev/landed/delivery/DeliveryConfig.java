package dev.landed.delivery;

import dev.landed.base.Refusal;
import dev.landed.trigger.TriggerConfig;
import java.util.List;
import java.util.Optional;

/** The part of the configuration that says who receives events. */
public interface DeliveryConfig extends TriggerConfig {
    List<Subscriber> subscribers();

    /** Whether a subscriber or a job is frozen. A trusted one that follows other triggers too is not, whatever its name. */
    boolean receiverFrozen(String name);

    /** Who receives a trigger's landed events. */
    default List<Subscriber> subscribersOf(String trigger) {
        return subscribers().stream()
                .filter(subscriber -> subscriber.wants(Subscriber.Kind.LANDED, List.of(trigger)))
                .toList();
    }

    default Optional<Subscriber> subscriber(String name) {
        return subscribers().stream()
                .filter(subscriber -> subscriber.name().equals(name))
                .findFirst();
    }

    default Subscriber requireSubscriber(String name) {
        refuseIfReceiverFrozen(name);
        return subscriber(name)
                .orElseThrow(() -> Refusal.unknown(
                        "subscriber",
                        name,
                        subscribers().stream().map(Subscriber::name).toList()));
    }

    default void refuseIfReceiverFrozen(String name) {
        if (receiverFrozen(name)) {
            refuseIfFrozen(name);
        }
    }
}
