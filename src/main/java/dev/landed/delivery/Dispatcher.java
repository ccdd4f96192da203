package dev.landed.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.landed.problem.Faults;
import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The leader's way from the outbox to the subscribers. It has no thread and never waits for one of them; its owner calls
 * {@link #step} when that asks for it, when events are posted and when an attempt has ended.
 */
public final class Dispatcher implements AutoCloseable {
    /** Operators act through the store, from any replica, and this is how soon that is noticed. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(1);

    private final Term term;
    private final Supplier<? extends DeliveryConfig> config;
    private final DeliveryWiring wiring;
    private final Map<String, Sender> senders = new LinkedHashMap<>();
    private @Nullable List<Subscriber> served;

    public Dispatcher(Term term, Supplier<? extends DeliveryConfig> config, DeliveryWiring wiring) {
        this.term = term;
        this.config = config;
        this.wiring = wiring;
    }

    /** Stores the attempts that have ended, starts those that are due, and says when to come back. */
    public Instant step() {
        Instant now = wiring.clock().instant();
        List<Subscriber> subscribers = config.get().subscribers();
        Set<String> names = subscribers.stream().map(Subscriber::name).collect(toSet());
        if (served == null) {
            term.update(tx -> SubscriberFault.clearThoseOfEarlierLeaders(new Faults(tx), now));
        }
        if (!subscribers.equals(served)) {
            for (Subscriber subscriber : subscribers) {
                senders.computeIfAbsent(subscriber.name(), name -> new Sender(subscriber, term, wiring))
                        .serve(subscriber, now);
            }
            term.update(tx -> new Faults(tx).keepOnly(Faults.Kind.SUBSCRIBER, names));
            served = subscribers;
        }

        Set<String> behind = withPending(names);
        List<Instant> wakings = new ArrayList<>(List.of(now.plus(LONGEST_REST)));
        for (String name : List.copyOf(senders.keySet())) {
            Sender sender = requireNonNull(senders.get(name));
            sender.step(now, behind.contains(name)).ifPresent(wakings::add);
            if (!names.contains(name) && sender.idle()) {
                term.update(tx -> new Faults(tx).set(Faults.Kind.SUBSCRIBER, name, null, now));
                senders.remove(name);
                sender.close();
            }
        }
        return Collections.min(wakings);
    }

    /** Whether the last step left no attempt in flight. */
    public boolean idle() {
        return senders.values().stream().allMatch(Sender::idle);
    }

    @Override
    public void close() {
        senders.values().forEach(Sender::close);
    }

    /** If the store cannot say, each sender asks for itself, and so has the failure as its fault. */
    private Set<String> withPending(Set<String> names) {
        try {
            return term.read(tx -> new Queues(tx).withPending(names));
        } catch (StoreFailure e) {
            return names;
        }
    }
}
