package dev.landed.explain;

import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import java.time.Instant;
import java.util.List;

/**
 * The problem of a table or a scope, once it has lasted.
 *
 * @param subject that of its health events
 */
public record Incident(String subject, ProblemKind problem, Instant since, String detail) {
    static List<Incident> among(List<Problem> problems, Instant now) {
        return problems.stream()
                .filter(problem -> problem.kind().ofHealth() && problem.hasLasted(now))
                .map(problem -> new Incident(problem.eventSubject(), problem.kind(), problem.since(), problem.detail()))
                .toList();
    }
}
