package dev.landed.trigger;

import dev.landed.base.metrics.Sample;

import dev.landed.base.text.Words;
import dev.landed.problem.AlertProblem;
import dev.landed.problem.Problem;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The states of subjects, and the open incidents and alerts. */
public final class TriggerGauges {
    private TriggerGauges() {}

    public static void report(Sample sample) {
        sample.inUse(
                "trigger",
                sample.config().triggers().stream().map(Trigger::name).toList());
        List<Subjects.Tally> tallies = sample.tx().subjects().tally();
        Function<Subjects.Tally, Tags> tags =
                tally -> Tags.of("trigger", tally.trigger(), "state", Words.of(tally.state()));
        sample.set("landed.subjects", "Subjects in a state", tallies, tags, Subjects.Tally::subjects);
        sample.set(
                "landed.state.age.seconds",
                "The longest that a subject has been in a state",
                tallies,
                tags,
                tally -> sample.age(tally.oldest()));
        Map<Problem, Integer> incidents = sample.tx().incidents().tally();
        sample.set(
                "landed.incidents",
                "Tables, or scopes if unreachable, with a problem",
                List.of(Problem.values()),
                problem -> Tags.of("problem", Words.of(problem)),
                problem -> incidents.getOrDefault(problem, 0));
        Map<String, Integer> alerts = sample.tx().alerts().tally();
        sample.set(
                "landed.alerts",
                "Open alerts of subjects",
                Stream.of(AlertProblem.values()).map(Words::of).toList(),
                problem -> Tags.of("problem", problem),
                problem -> alerts.getOrDefault(problem, 0));
    }
}
