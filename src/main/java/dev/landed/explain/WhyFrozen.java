package dev.landed.explain;

import static java.util.Objects.requireNonNull;

import dev.landed.config.Team;
import dev.landed.problem.Advice;
import dev.landed.problem.Problem;
import dev.landed.problem.Severity;
import dev.landed.trigger.State;
import dev.landed.trigger.SubjectState;
import java.time.Instant;
import java.util.List;

/** Explains a trigger whose team's files have been broken since the start. Its rule and its tables are unknown. */
final class WhyFrozen {
    private WhyFrozen() {}

    static Why.Answer answer(StoreSnapshot snapshot, String trigger) {
        Team team = snapshot.config().teamOf(trigger).orElseThrow();
        Instant since = snapshot.teamProblem(trigger).map(Problem::since).orElse(snapshot.now());
        WhyTopic topic = new WhyTopic(
                Explanation.Kind.TRIGGER,
                trigger,
                null,
                new SubjectState(trigger, State.BROKEN, since, List.of()),
                List.of(),
                SubjectPage.NONE,
                snapshot.reads().knowledge(snapshot.reads().all()));
        Advice advice = new Advice(
                trigger + " is frozen, because the files of the team " + team.prefix()
                        + " are broken, and have been since Landed started. Its cursors, deliveries and runs are kept.",
                "Fix the files, and it goes on from where it stopped. To try a fix: landed check --team FILE");
        return new Why.Answer(
                topic,
                Severity.PROBLEM,
                advice,
                null,
                requireNonNull(team.problem()).lines().toList());
    }
}
