package dev.landed.explain;

import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.store.Tx;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The problems that come with time alone, so that no transaction raises them: stuck jobs and overdue reads. */
public final class TimedProblems {
    private final List<Problem> lasting = new ArrayList<>();
    private final Map<ProblemOutcome, List<Problem.Key>> ended = new EnumMap<>(ProblemOutcome.class);
    private final List<Problem> changed = new ArrayList<>();

    public TimedProblems(StoreSnapshot snapshot) {
        Map<Problem.Key, Problem> found = new LinkedHashMap<>();
        snapshot.jobHealth().stuck().forEach(problem -> found.put(problem.key(), problem));
        Set<String> overdue = new HashSet<>();
        for (Status.ScopeStatus scope : snapshot.reads().all()) {
            if (scope.overdue() && overdue.add(scope.name()) && scope.fault() == null) {
                Problem problem = Problem.of(ProblemKind.READ_OVERDUE, scope.name(), snapshot.now(), "");
                found.put(problem.key(), problem);
            }
        }
        for (ProblemKind kind : List.of(ProblemKind.READ_OVERDUE, ProblemKind.JOB_STUCK)) {
            for (Problem stored : new Problems(snapshot.tx()).open(kind)) {
                Problem present = found.remove(stored.key());
                if (present != null) {
                    goesOn(stored, present);
                } else {
                    (kind == ProblemKind.JOB_STUCK
                                    ? snapshot.jobHealth().outcome(stored)
                                    : Optional.of(ProblemOutcome.RECOVERED)
                                            .filter(read -> !overdue.contains(stored.name())))
                            .ifPresentOrElse(
                                    outcome -> ended.computeIfAbsent(outcome, first -> new ArrayList<>())
                                            .add(stored.key()),
                                    () -> lasting.add(stored));
                }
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
}
