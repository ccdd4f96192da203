package dev.landed.problem;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Phrases;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One transaction's view of the store at one time, from which a feature words its answers. It reads nothing twice. */
public class Snapshot {
    private final Tx tx;
    private final Instant now;
    private final List<Faults.Fault> faults;
    private final Map<Pauses.Kind, Map<String, Pauses.Pause>> pauses = new EnumMap<>(Pauses.Kind.class);

    public Snapshot(Tx tx, Instant now) {
        this.tx = tx;
        this.now = now;
        faults = new Faults(tx).all();
    }

    public final Tx tx() {
        return tx;
    }

    public final Instant now() {
        return now;
    }

    public final Optional<Pauses.Pause> pause(Pauses.Kind kind, String name) {
        return Optional.ofNullable(pauses.computeIfAbsent(kind, tx.pauses()::of).get(name));
    }

    public final List<Faults.Fault> storedFaults() {
        return faults;
    }

    public final Optional<Faults.Fault> fault(Faults.Kind kind, String name) {
        return faults.stream()
                .filter(fault -> fault.kind() == kind && fault.name().equals(name))
                .findFirst();
    }

    /** The names that have a fault of this kind. */
    public final Set<String> failing(Faults.Kind kind) {
        return faults.stream()
                .filter(fault -> fault.kind() == kind)
                .map(Faults.Fault::name)
                .collect(toSet());
    }

    public final String ago(Instant time) {
        return Phrases.relative(time, now);
    }
}
