package dev.landed.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.landed.check.CheckRound;
import dev.landed.job.Runs;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.problem.Severity;
import dev.landed.store.Tx;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import dev.landed.trigger.SubjectState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The problems that follow from subjects' states and checks, in the transaction that decides about them. An outage or a
 * further round of checks proves nothing, so it neither ends a problem nor restarts its delay.
 */
final class HoldProblems {
    private static final ProblemKind[] KINDS = {
        ProblemKind.HELD, ProblemKind.SKEWED, ProblemKind.CHECK_FAILED, ProblemKind.NO_MATCH
    };

    private final Problems problems;
    private final Runs runs;
    private final Instant now;
    private final Set<Problem.Key> open;
    private final List<Problem> raised = new ArrayList<>();
    private final Map<ProblemOutcome, List<Problem.Key>> ended = new EnumMap<>(ProblemOutcome.class);

    HoldProblems(Tx tx, Collection<String> subjects, Instant now) {
        this.now = now;
        runs = new Runs(tx);
        problems = new Problems(tx);
        open = problems.open(subjects, KINDS).stream().map(Problem::key).collect(toCollection(HashSet::new));
    }

    /** An event proves that all is well, unless an operator forced it. */
    void fired(String subject, boolean forced) {
        endAll(subject, forced ? ProblemOutcome.DISMISSED : ProblemOutcome.RECOVERED);
    }

    void decided(Subject subject, SubjectState state, @Nullable CheckRound round) {
        String name = subject.name();
        if (state.state() == State.PAUSED) {
            endAll(name, ProblemOutcome.PAUSED);
            return;
        }
        CheckRound.Phase phase = round == null ? null : round.phase();
        if (round != null && phase == CheckRound.Phase.FAILED) {
            raise(ProblemKind.CHECK_FAILED, name, requireNonNull(round.endedAt()));
        } else if (subject.trigger().quality().checks().isEmpty()) {
            end(ProblemKind.CHECK_FAILED, name, ProblemOutcome.REMOVED);
        }
        if (heldByItself(state)) {
            raise(ProblemKind.HELD, name, state.since());
        } else if (!hidesOtherHolds(state.state()) && phase != CheckRound.Phase.ERROR) {
            end(ProblemKind.HELD, name, ProblemOutcome.RECOVERED);
        }
        // Any hold that the rule asks about earlier may hide a skew, so only an event or a round of checks ends it.
        if (state.state() == State.SKEWED) {
            raise(ProblemKind.SKEWED, name, state.since());
        } else if (subject.trigger().policy().maxSkew() == null) {
            end(ProblemKind.SKEWED, name, ProblemOutcome.REMOVED);
        } else if (state.state() == State.CHECKING) {
            end(ProblemKind.SKEWED, name, ProblemOutcome.RECOVERED);
        }
    }

    void broken(SubjectState state) {
        raise(ProblemKind.HELD, state.subject(), state.since());
    }

    /** For a trigger with {@code each}, whose own state is null once all of its patterns match. */
    void patterns(String trigger, @Nullable SubjectState state) {
        if (state == null || state.state() == State.PAUSED) {
            end(ProblemKind.NO_MATCH, trigger, state == null ? ProblemOutcome.RECOVERED : ProblemOutcome.PAUSED);
        } else if (state.state() == State.NOT_VISIBLE) {
            raise(ProblemKind.NO_MATCH, trigger, state.since());
        }
    }

    void save() {
        ended.forEach((outcome, keys) -> problems.end(keys, outcome));
        problems.raise(raised);
        runs.dueFromNow(
                ended.values().stream()
                        .flatMap(List::stream)
                        .map(Problem.Key::name)
                        .distinct()
                        .toList(),
                now);
    }

    /** A scope that cannot be read and a table that is not visible have problems of their own. */
    private static boolean heldByItself(SubjectState state) {
        return state.state() == State.UNREACHABLE
                ? state.interrupted() == null
                : state.state().severity() == Severity.PROBLEM
                        && state.state() != State.NOT_VISIBLE
                        && state.state() != State.CHECK_FAILED;
    }

    private static boolean hidesOtherHolds(State state) {
        return state == State.UNREACHABLE || state == State.NOT_VISIBLE || state == State.CHECKING;
    }

    private void raise(ProblemKind kind, String subject, Instant since) {
        Problem problem = Problem.of(kind, subject, since, "");
        if (open.add(problem.key())) {
            raised.add(problem);
        }
    }

    private void endAll(String subject, ProblemOutcome outcome) {
        for (ProblemKind kind : KINDS) {
            end(kind, subject, outcome);
        }
    }

    private void end(ProblemKind kind, String subject, ProblemOutcome outcome) {
        if (!open.isEmpty() && open.remove(new Problem.Key(kind, subject))) {
            ended.computeIfAbsent(outcome, first -> new ArrayList<>()).add(new Problem.Key(kind, subject));
        }
    }
}
