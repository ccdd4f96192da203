package dev.landed.daemon;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.config.Subscriber;
import dev.landed.store.Faults;
import dev.landed.store.Pauses;
import dev.landed.store.Queues;
import dev.landed.store.Scopes;
import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import dev.landed.store.Subjects;
import dev.landed.store.Tx;
import dev.landed.text.Words;
import dev.landed.trigger.Problem;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** The metrics that describe a state. Those from the store are the same on every replica. None is labelled by table. */
final class Gauges {
    private static final Duration REFRESH_EVERY = Duration.ofSeconds(5);

    private final Store store;
    private final Supplier<Config> config;
    private final MeterRegistry meters;
    private final Map<String, MultiGauge> families = new HashMap<>();
    private volatile boolean readable = true;

    Gauges(Store store, LiveConfig config, Replica replica, MeterRegistry meters) {
        this.store = store;
        this.config = config;
        this.meters = meters;
        flag("landed.leader", "Whether this replica leads", replica::leading);
        flag(
                "landed.config.valid",
                "Whether the last edit of the configuration was applied",
                () -> config.problem().isEmpty());
        flag(
                "landed.store.up",
                "Whether this replica can read and write the store",
                () -> readable && store.writeFailure().isEmpty());
        FunctionCounter.builder("landed.statements", replica, Replica::statements)
                .description("Statements sent to Snowflake")
                .register(meters);
    }

    /** Reads the store, and says when to do so again. */
    Instant refresh() {
        Instant now = Instant.now();
        try {
            readable = store.read(tx -> {
                List<Faults.Fault> faults = tx.faults().all();
                triggers(tx, now);
                scopes(tx, faults, now);
                subscribers(tx, faults, now);
                return true;
            });
        } catch (StoreFailure e) {
            readable = false;
        }
        return now.plus(REFRESH_EVERY);
    }

    private void triggers(Tx tx, Instant now) {
        List<Subjects.Tally> tallies = tx.subjects().tally();
        Function<Subjects.Tally, Tags> tags =
                tally -> Tags.of("trigger", tally.trigger(), "state", Words.of(tally.state()));
        set("landed.subjects", "Subjects in a state", tallies, tags, Subjects.Tally::subjects);
        set(
                "landed.state.age.seconds",
                "The longest that a subject has been in a state",
                tallies,
                tags,
                tally -> age(tally.oldest(), now));
        Map<Problem, Integer> incidents = tx.incidents().tally();
        set(
                "landed.incidents",
                "Tables, or scopes if unreachable, with a problem",
                List.of(Problem.values()),
                problem -> Tags.of("problem", Words.of(problem)),
                problem -> incidents.getOrDefault(problem, 0));
    }

    private void scopes(Tx tx, List<Faults.Fault> faults, Instant now) {
        List<Scopes.LastRead> reads = tx.scopes().all();
        set(
                "landed.scope.read.age.seconds",
                "Time since a scope's last complete read",
                reads,
                read -> Tags.of("scope", read.scope()),
                read -> age(read.at(), now));
        Set<String> failing = names(faults, Faults.Kind.SCOPE);
        Set<String> scopes = new HashSet<>(failing);
        reads.forEach(read -> scopes.add(read.scope()));
        set(
                "landed.scope.up",
                "Whether a scope's last read was complete",
                scopes,
                scope -> Tags.of("scope", scope),
                scope -> failing.contains(scope) ? 0 : 1);
        set(
                "landed.history.up",
                "Whether the last round of refresh history could answer",
                List.of(names(faults, Faults.Kind.HISTORY)),
                none -> Tags.empty(),
                failed -> failed.isEmpty() ? 1 : 0);
    }

    private void subscribers(Tx tx, List<Faults.Fault> faults, Instant now) {
        Map<String, Queues.Backlog> backlogs = config.get().subscribers().stream()
                .collect(toMap(Subscriber::name, subscriber -> tx.queues().backlog(subscriber.name())));
        Set<String> failing = names(faults, Faults.Kind.SUBSCRIBER);
        Set<String> paused = tx.pauses().of(Pauses.Kind.SUBSCRIBER).keySet();
        Set<Map.Entry<String, Queues.Backlog>> all = backlogs.entrySet();
        Function<Map.Entry<String, Queues.Backlog>, Tags> tags = one -> Tags.of("subscriber", one.getKey());
        set(
                "landed.deliveries.pending",
                "Deliveries that wait",
                all,
                tags,
                one -> one.getValue().pending());
        set(
                "landed.deliveries.parked",
                "Deliveries that were given up on",
                all,
                tags,
                one -> one.getValue().parked());
        set(
                "landed.backlog.age.seconds",
                "How long the oldest pending delivery has waited",
                all,
                tags,
                one -> age(requireNonNullElse(one.getValue().oldest(), now), now));
        set(
                "landed.subscriber.up",
                "Whether a subscriber is receiving",
                all,
                tags,
                one -> failing.contains(one.getKey()) ? 0 : 1);
        set(
                "landed.subscriber.paused",
                "Whether a subscriber is paused",
                all,
                tags,
                one -> paused.contains(one.getKey()) ? 1 : 0);
    }

    private <T> void set(
            String name, String help, Collection<T> items, Function<T, Tags> tags, Function<T, Number> value) {
        families.computeIfAbsent(
                        name, key -> MultiGauge.builder(name).description(help).register(meters))
                .register(
                        items.stream()
                                .<MultiGauge.Row<?>>map(item -> MultiGauge.Row.of(tags.apply(item), value.apply(item)))
                                .toList(),
                        true);
    }

    private void flag(String name, String help, BooleanSupplier value) {
        Gauge.builder(name, () -> value.getAsBoolean() ? 1 : 0)
                .description(help)
                .register(meters);
    }

    private static Set<String> names(List<Faults.Fault> faults, Faults.Kind kind) {
        return faults.stream()
                .filter(fault -> fault.kind() == kind)
                .map(Faults.Fault::name)
                .collect(toSet());
    }

    private static double age(Instant since, Instant now) {
        return Math.max(0, Duration.between(since, now).toMillis()) / 1000.0;
    }
}
