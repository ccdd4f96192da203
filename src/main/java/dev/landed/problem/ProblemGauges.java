package dev.landed.problem;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.landed.base.metrics.Sample;
import dev.landed.base.text.Words;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The problems by kind, and the two older gauges that each count some of them. */
public final class ProblemGauges {
    private ProblemGauges() {}

    public static void report(List<Problem> problems, Instant now, Sample sample) {
        set(sample, "landed.problems", "Problems that landed status lists", "kind", kind -> true, problems.stream());
        set(
                sample,
                "landed.incidents",
                "Tables, or scopes if unreachable, with a problem",
                "problem",
                ProblemKind::ofHealth,
                problems.stream().filter(problem -> problem.hasLasted(now)));
        set(
                sample,
                "landed.alerts",
                "Open alerts of subjects",
                "problem",
                kind -> kind.about() == ProblemKind.About.SUBJECT,
                problems.stream().filter(problem -> problem.event() != null));
    }

    private static void set(
            Sample sample,
            String name,
            String help,
            String label,
            Predicate<ProblemKind> kinds,
            Stream<Problem> counted) {
        Map<ProblemKind, Long> counts = counted.collect(groupingBy(Problem::kind, counting()));
        sample.set(
                name,
                help,
                Stream.of(ProblemKind.values()).filter(kinds).toList(),
                kind -> Tags.of(label, Words.of(kind)),
                kind -> counts.getOrDefault(kind, 0L));
    }
}
