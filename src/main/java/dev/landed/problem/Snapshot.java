package dev.landed.problem;

import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Phrases;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** One transaction's view of the store at one time, from which a feature words its answers. It reads nothing twice. */
public class Snapshot {
    private final Tx tx;
    private final Instant now;
    private final Map<ProblemKind, Map<String, Problem>> problems = new EnumMap<>(ProblemKind.class);
    private final Map<Pauses.Kind, Map<String, Pauses.Pause>> pauses = new EnumMap<>(Pauses.Kind.class);

    public Snapshot(Tx tx, Instant now) {
        this.tx = tx;
        this.now = now;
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

    public final Optional<Problem> problem(ProblemKind kind, String name) {
        return Optional.ofNullable(open(kind).get(name));
    }

    /** The oldest of each name. */
    public final Map<String, Problem> open(ProblemKind kind) {
        return problems.computeIfAbsent(
                kind,
                first -> new Problems(tx)
                        .open(kind).stream()
                                .collect(toMap(Problem::name, problem -> problem, (oldest, later) -> oldest)));
    }

    public final String ago(Instant time) {
        return Phrases.relative(time, now);
    }
}
