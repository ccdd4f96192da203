package dev.landed.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.time.ClockJumps;
import dev.landed.stage.LookTimer;
import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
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

    private static final Duration TIME_TO_CLOSE_GROUPS = Duration.ofMinutes(5);

    private final Term term;
    private final Supplier<? extends DeliveryConfig> config;
    private final DeliveryWiring wiring;
    private final Map<String, Sender> senders = new LinkedHashMap<>();
    private final Map<String, Instant> removedAt = new HashMap<>();
    private final LookTimer leftTimer = new LookTimer(Duration.ofSeconds(30));
    private final ClockJumps jumps = new ClockJumps();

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
            term.update(tx -> SubscriberProblems.endThoseOfEarlierLeaders(tx));
        }
        if (!subscribers.equals(served)) {
            for (Subscriber subscriber : subscribers) {
                senders.computeIfAbsent(subscriber.name(), name -> new Sender(subscriber, term, wiring))
                        .serve(subscriber, now);
            }
            senders.keySet().stream()
                    .filter(name -> !names.contains(name))
                    .forEach(name -> removedAt.putIfAbsent(name, now));
            removedAt.keySet().removeAll(names);
            leftTimer.makeDue();
            served = subscribers;
        }
        if (jumps.setBack(now)) {
            senders.values().forEach(Sender::forgetWaits);
        }
        Set<String> sending = senders.keySet().stream()
                .filter(name -> names.contains(name) || closingItsGroups(name, now))
                .collect(toSet());
        Set<String> behind = withPending(sending);
        List<Instant> wakings = new ArrayList<>(List.of(now.plus(LONGEST_REST)));
        for (String name : List.copyOf(senders.keySet())) {
            Sender sender = requireNonNull(senders.get(name));
            sender.step(now, behind.contains(name)).ifPresent(wakings::add);
            if (!sending.contains(name) && sender.idle()) {
                leftTimer.makeDue();
                removedAt.remove(name);
                senders.remove(name);
                sender.close();
            }
        }
        if (leftTimer.due(now)) {
            LeftDeliveries.review(term, config.get(), senders.keySet(), now);
            leftTimer.looked(now);
        }
        return Collections.min(wakings);
    }

    /** Slack or PagerDuty is served for a while after its removal, so that no incident is left open there. */
    private boolean closingItsGroups(String name, Instant now) {
        return requireNonNull(senders.get(name)).groupsAlerts()
                && now.isBefore(removedAt.getOrDefault(name, now).plus(TIME_TO_CLOSE_GROUPS));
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
