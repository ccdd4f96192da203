package dev.landed.watch;

import dev.landed.config.Config;
import dev.landed.config.Team;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.Term;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** Stores which teams' files are broken. The leader's configuration is the one that counts. */
final class TeamProblems implements Stage {
    private final Term term;
    private final Supplier<Config> planned;

    TeamProblems(Term term, Supplier<Config> planned) {
        this.term = term;
        this.planned = planned;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        List<Team> teams = planned.get().teams();
        term.update(tx -> {
            Problems problems = new Problems(tx);
            problems.endThose(
                    ProblemKind.TEAM_BROKEN,
                    problem -> teams.stream().noneMatch(team -> team.prefix().equals(problem.name())),
                    ProblemOutcome.REMOVED);
            for (Team team : teams) {
                team.fault()
                        .ifPresentOrElse(
                                fault -> problems.set(ProblemKind.TEAM_BROKEN, team.prefix(), fault, now),
                                () -> problems.endThose(
                                        ProblemKind.TEAM_BROKEN,
                                        problem -> problem.name().equals(team.prefix()),
                                        ProblemOutcome.RECOVERED));
            }
        });
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        return WHEN_WOKEN;
    }
}
