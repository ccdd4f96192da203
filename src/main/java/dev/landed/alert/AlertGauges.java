package dev.landed.alert;

import dev.landed.base.metrics.Sample;
import dev.landed.base.text.Words;
import dev.landed.problem.AlertProblem;
import dev.landed.problem.Incidents;
import dev.landed.problem.Problem;
import dev.landed.problem.Snapshot;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The open incidents and alerts. */
public final class AlertGauges {
    private AlertGauges() {}

    public static void report(Snapshot snapshot, Sample sample) {
        Map<Problem, Integer> incidents = new Incidents(snapshot.tx()).tally();
        sample.set(
                "landed.incidents",
                "Tables, or scopes if unreachable, with a problem",
                List.of(Problem.values()),
                problem -> Tags.of("problem", Words.of(problem)),
                problem -> incidents.getOrDefault(problem, 0));
        Map<String, Integer> alerts = new Alerts(snapshot.tx()).tally();
        sample.set(
                "landed.alerts",
                "Open alerts of subjects",
                Stream.of(AlertProblem.values()).map(Words::of).toList(),
                problem -> Tags.of("problem", problem),
                problem -> alerts.getOrDefault(problem, 0));
    }
}
