package dev.landed.poll;

import static java.util.Objects.requireNonNullElse;

import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.TableName;
import dev.landed.stage.Lookup;
import dev.landed.stage.WatchWiring;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** With a warehouse, a new suspension waits to be announced until Snowflake has given its reason, or failed to. */
final class SuspensionReasons {
    private static final Logger LOG = LoggerFactory.getLogger(SuspensionReasons.class);

    private final Account account;
    private final Lookup<Set<TableName>, Map<TableName, String>> lookup;

    /** Reason codes that have been asked for and not yet announced. Empty text if Snowflake gave none. */
    private final Map<TableName, String> codes = new HashMap<>();

    SuspensionReasons(WatchWiring wiring) {
        account = wiring.account();
        lookup = new Lookup<>(wiring);
    }

    /** Takes in an answer, and says whether there was one. */
    boolean collect() {
        Optional<Lookup.Result<Set<TableName>, Map<TableName, String>>> ended = lookup.ended();
        ended.ifPresent(result -> {
            if (result.failure() != null) {
                LOG.warn("Suspensions are announced without Snowflake's reason. {}", result.failure());
            }
            Map<TableName, String> answer = requireNonNullElse(result.answer(), Map.of());
            result.question().forEach(table -> codes.put(table, answer.getOrDefault(table, "")));
            lookup.clear();
        });
        return ended.isPresent();
    }

    /** The transitions that can be announced now. It asks for the reasons that the others lack. */
    List<HealthDiff.Transition> explained(List<HealthDiff.Transition> transitions) {
        List<HealthDiff.Transition> ready = new ArrayList<>();
        Set<TableName> unexplained = new HashSet<>();
        for (HealthDiff.Transition transition : transitions) {
            Problem problem = transition.problem();
            if (!transition.begins() || problem.kind() != ProblemKind.SUSPENDED) {
                ready.add(transition);
                continue;
            }
            TableName table = problem.table();
            String code = codes.get(table);
            if (code == null) {
                unexplained.add(table);
            } else {
                ready.add(new HealthDiff.Transition(
                        Problem.of(problem.key(), problem.since(), "", SuspensionAdvice.of(code)), true));
            }
        }
        if (lookup.idle() && !unexplained.isEmpty()) {
            lookup.ask(unexplained, () -> account.suspensionReasons(unexplained));
        }
        return ready;
    }

    void forget(Set<TableName> announced) {
        codes.keySet().removeIf(announced::contains);
    }
}
