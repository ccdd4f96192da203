package dev.landed.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.landed.problem.Advice;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.RootCause;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A problem, in words.
 *
 * @param name of what its kind is about. It is empty if the daemon has only one such thing
 * @param job the job that has it, if it is a subject's
 * @param cutoff the tick that it concerns, if it concerns one alone
 * @param alert whether it has been sent
 * @param message what there is to say beyond the {@code headline}
 * @param count how many problems it stands for. It is the oldest of those that are alike
 * @param dismissible whether {@code landed dismiss} takes its kind
 */
public record ProblemReport(
        ProblemKind kind,
        ProblemKind.About about,
        String name,
        @Nullable String job,
        @Nullable Instant cutoff,
        Instant since,
        boolean alert,
        int count,
        boolean dismissible,
        String headline,
        String message,
        String nextStep,
        @Nullable RootCause cause) {
    private static final int MOST = 100;

    static List<ProblemReport> of(StoreSnapshot snapshot, List<Problem> problems) {
        ProblemAdvice words = new ProblemAdvice(snapshot);
        return problems.stream()
                .collect(groupingBy(Problem::groupingKey, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .limit(MOST)
                .map(alike -> of(alike.get(0), alike.size(), words))
                .toList();
    }

    private static ProblemReport of(Problem problem, int count, ProblemAdvice words) {
        Advice advice = words.of(problem);
        return new ProblemReport(
                problem.kind(),
                problem.kind().about(),
                problem.name(),
                problem.job(),
                problem.key().cutoff(),
                problem.since(),
                problem.event() != null,
                count,
                words.dismissible(problem),
                problem.headline(),
                advice.message().replaceFirst("^" + Pattern.quote(problem.headline()) + "\\. (?=.)", ""),
                advice.nextStep(),
                words.cause(problem).orElse(null));
    }
}
