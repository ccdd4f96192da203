package dev.landed.watch;

import static java.util.stream.Collectors.toSet;

import dev.landed.config.Team;
import dev.landed.problem.Faults;
import dev.landed.store.Term;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import java.time.Instant;
import java.util.List;

/** Stores which teams' files are broken. The leader's configuration is the one that counts. */
final class TeamFaults implements Stage {
    private final Term term;

    TeamFaults(Term term) {
        this.term = term;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        List<Team> teams = watchList.config().teams();
        term.update(tx -> {
            tx.faults()
                    .keepOnly(Faults.Kind.TEAM, teams.stream().map(Team::prefix).collect(toSet()));
            teams.forEach(team -> tx.faults()
                    .set(Faults.Kind.TEAM, team.prefix(), team.fault().orElse(null), now));
        });
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        return WHEN_WOKEN;
    }
}
