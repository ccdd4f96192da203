package dev.landed.explain;

import static java.util.Objects.requireNonNullElse;

import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The problems that come with time alone, so that no transaction raises them: stuck jobs and overdue reads. */
public final class TimedProblems {
    private final List<Problem> lasting = new ArrayList<>();
    private final Map<ProblemOutcome, List<Problem.Key>> ended = new EnumMap<>(ProblemOutcome.class);
    private final List<Problem> changed = new ArrayList<>();

    public TimedProblems(StoreSnapshot snapshot) {
        Map<Problem.Key, Problem> found = new LinkedHashMap<>();
        snapshot.jobHealth().stuck().forEach(problem -> found.put(problem.key(), problem));
        Map<String, Instant> readAt = new HashMap<>();
        for (Status.ScopeStatus scope : snapshot.reads().all()) {
            readAt.put(scope.name(), requireNonNullElse(scope.readAt(), Instant.MIN));
            if (scope.overdue() && scope.fault() == null) {
                Problem problem = Problem.of(ProblemKind.READ_OVERDUE, scope.name(), snapshot.now(), "");
                found.put(problem.key(), problem);
            }
        }
        for (Problem stored : new Problems(snapshot.tx()).open(ProblemKind.READ_OVERDUE)) {
            boolean read = !readAt.getOrDefault(stored.name(), Instant.MIN).isBefore(stored.since());
            boolean overdue = found.remove(stored.key()) != null;
            boolean failing =
                    snapshot.problem(ProblemKind.UNREACHABLE, stored.name()).isPresent();
            // A read that fails has ended too, and its scope's own problem takes over.
            note(
                    stored,
                    failing && stored.event() == null
                            ? Optional.of(ProblemOutcome.REMOVED)
                            : Optional.of(ProblemOutcome.RECOVERED).filter(any -> read || !(overdue || failing)));
        }
        for (Problem stored : new Problems(snapshot.tx()).open(ProblemKind.JOB_STUCK)) {
            Problem present = found.remove(stored.key());
            if (present == null) {
                note(stored, snapshot.jobHealth().outcome(stored));
            } else {
                goesOn(stored, present);
            }
        }
        lasting.addAll(found.values());
        changed.addAll(found.values());
    }

    static boolean includes(ProblemKind kind) {
        return kind == ProblemKind.JOB_STUCK || kind == ProblemKind.READ_OVERDUE;
    }

    List<Problem> lasting() {
        return lasting;
    }

    public boolean differFromStored() {
        return !changed.isEmpty() || !ended.isEmpty();
    }

    public void store(Tx tx) {
        ended.forEach((outcome, keys) -> new Problems(tx).end(keys, outcome));
        new Problems(tx).raise(changed);
    }

    private void goesOn(Problem stored, Problem present) {
        Problem merged = new Problem(
                stored.id(), stored.key(), stored.since(), present.reason(), present.detail(), stored.event(), null);
        lasting.add(merged);
        if (!merged.equals(stored)) {
            changed.add(merged);
        }
    }

    private void note(Problem stored, Optional<ProblemOutcome> outcome) {
        outcome.ifPresentOrElse(
                how -> ended.computeIfAbsent(how, first -> new ArrayList<>()).add(stored.key()),
                () -> lasting.add(stored));
    }
}
