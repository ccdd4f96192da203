package dev.landed.operator;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.landed.config.Config;
import dev.landed.config.Subscriber;
import dev.landed.event.Incident;
import dev.landed.operator.Status.SubscriberStatus;
import dev.landed.operator.Status.TriggerStatus;
import dev.landed.store.Pauses;
import dev.landed.store.Queues;
import dev.landed.store.Store;
import dev.landed.trigger.State;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is happening. The answer is up to a second old, so that any number of open pages cost as much as one. */
public final class Overview {
    private static final int INCIDENTS_SHOWN = 100;

    private record Snapshot(Status status, Roster roster) {}

    private final Store store;
    private final Supplier<Config> config;
    private final InstantSource clock;
    private final Cache<Class<?>, Snapshot> latest = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(1))
            .executor(Runnable::run)
            .build();

    public Overview(Store store, Supplier<Config> config, InstantSource clock) {
        this.store = store;
        this.config = config;
        this.clock = clock;
    }

    public Status status() {
        return snapshot().status();
    }

    public SubjectPage subjects(SubjectQuery query) {
        Roster roster = snapshot().roster();
        return store.read(tx -> {
            Scene scene = new Scene(store, tx, config.get(), clock.instant());
            if (query.trigger() != null) {
                scene.requireTrigger(query.trigger());
            }
            return roster.page(scene, query);
        });
    }

    /** Makes the next answer a new one, so that an operator sees the effect of an action. */
    public void forget() {
        latest.invalidate(Snapshot.class);
    }

    private Snapshot snapshot() {
        return latest.get(
                Snapshot.class,
                only -> store.read(tx -> {
                    Scene scene = new Scene(store, tx, config.get(), clock.instant());
                    Roster roster = new Roster(scene);
                    return new Snapshot(status(scene, roster), roster);
                }));
    }

    private static Status status(Scene scene, Roster roster) {
        List<TriggerStatus> triggers = triggers(scene, roster);
        List<SubscriberStatus> subscribers = scene.config().subscribers().stream()
                .map(subscriber -> subscriber(scene, subscriber))
                .toList();
        Map<State, Integer> states = new EnumMap<>(State.class);
        triggers.forEach(
                trigger -> trigger.states().forEach((state, count) -> states.merge(state, count, Integer::sum)));
        Knowledge knowledge = scene.reads().knowledge(scene.reads().all());
        boolean sound = knowledge.warning() == null
                && scene.faults().isEmpty()
                && roster.incidents().isEmpty();
        Severity severity = Stream.concat(
                        triggers.stream().map(TriggerStatus::severity),
                        subscribers.stream().map(SubscriberStatus::severity))
                .reduce(sound ? Severity.OK : Severity.PROBLEM, Severity::orWorse);
        return new Status(
                scene.now(),
                scene.config().snowflake().account(),
                severity,
                knowledge,
                scene.faults(),
                scene.reads().all(),
                states,
                triggers,
                roster.incidents().size(),
                roster.incidents().stream()
                        .sorted(Comparator.comparing(Incident::since))
                        .limit(INCIDENTS_SHOWN)
                        .toList(),
                subscribers);
    }

    private static List<TriggerStatus> triggers(Scene scene, Roster roster) {

        return scene.config().triggers().stream()
                .map(trigger -> {
                    String name = trigger.name();
                    Pauses.Pause pause = scene.pause(Pauses.Kind.TRIGGER, name).orElse(null);
                    return new TriggerStatus(
                            name,
                            trigger.perTable(),
                            roster.severity(trigger).orWorse(pause == null ? Severity.OK : Severity.HELD),
                            roster.states(trigger),
                            pause);
                })
                .sorted(Comparator.comparing(TriggerStatus::severity).thenComparing(TriggerStatus::name))
                .toList();
    }

    private static SubscriberStatus subscriber(Scene scene, Subscriber subscriber) {
        String name = subscriber.name();
        Queues.Backlog backlog = scene.tx().queues().backlog(name);
        Status.Fault fault = scene.fault(Status.Source.SUBSCRIBER, name).orElse(null);
        Pauses.Pause pause = scene.pause(Pauses.Kind.SUBSCRIBER, name).orElse(null);
        Severity running = pause == null ? Severity.OK : Severity.HELD;
        return new SubscriberStatus(
                name,
                subscriber.destination().describe(),
                fault != null || backlog.parked() > 0 ? Severity.PROBLEM : running,
                backlog.pending(),
                backlog.parked(),
                backlog.oldest(),
                fault,
                pause);
    }
}
