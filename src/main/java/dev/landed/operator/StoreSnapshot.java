package dev.landed.operator;

import dev.landed.config.Config;
import dev.landed.store.Faults;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.store.Tx;
import dev.landed.text.Phrases;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One transaction's view of the daemon as a whole, which every answer starts from. */
final class StoreSnapshot {
    private final Tx tx;
    private final Config config;
    private final Instant now;
    private final List<Status.Fault> faults = new ArrayList<>();
    private final Map<String, Trigger> triggers = new HashMap<>();
    private final Map<Pauses.Kind, Map<String, Pauses.Pause>> pauses = new EnumMap<>(Pauses.Kind.class);
    private final ScopeReads reads;

    StoreSnapshot(Store store, Tx tx, Config config, Instant now) {
        this.tx = tx;
        this.config = config;
        this.now = now;
        config.triggers().forEach(trigger -> triggers.put(trigger.name(), trigger));
        store.writeFailure().ifPresent(message -> faults.add(new Status.Fault(Status.Source.STORE, "", null, message)));
        for (Faults.Fault fault : tx.faults().all()) {
            faults.add(new Status.Fault(source(fault.kind()), fault.name(), fault.since(), fault.message()));
        }
        reads = new ScopeReads(tx, config, faults, now);
    }

    Tx tx() {
        return tx;
    }

    Config config() {
        return config;
    }

    Instant now() {
        return now;
    }

    ScopeReads reads() {
        return reads;
    }

    List<Status.Fault> faults() {
        return List.copyOf(faults);
    }

    Optional<Status.Fault> fault(Status.Source source, String name) {
        return faults.stream()
                .filter(fault -> fault.source() == source && fault.name().equals(name))
                .findFirst();
    }

    Optional<Trigger> trigger(String name) {
        return Optional.ofNullable(triggers.get(name));
    }

    Trigger requireTrigger(String name) {
        return trigger(name).orElseThrow(() -> UnknownTrigger.noTrigger(tx, config, name));
    }

    Optional<Pauses.Pause> pause(Pauses.Kind kind, String name) {
        return Optional.ofNullable(pauses.computeIfAbsent(kind, tx.pauses()::of).get(name));
    }

    String ago(Instant time) {
        return Phrases.relative(time, now);
    }

    private static Status.Source source(Faults.Kind kind) {
        return switch (kind) {
            case SCOPE -> Status.Source.SCOPE;
            case SUBSCRIBER -> Status.Source.SUBSCRIBER;
            case HISTORY -> Status.Source.HISTORY;
            case CONFIGURATION -> Status.Source.CONFIGURATION;
        };
    }
}
