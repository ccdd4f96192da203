package dev.landed.watch;

import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.config.Team;
import dev.landed.problem.Faults;
import dev.landed.stage.Stage;
import dev.landed.stage.WatchList;
import dev.landed.store.Term;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** Stores which teams' files are broken. The leader's configuration is the one that counts. */
final class TeamFaults implements Stage {
    private final Term term;
    private final Supplier<Config> planned;

    TeamFaults(Term term, Supplier<Config> planned) {
        this.planned = planned;
        this.term = term;
    }

    @Override
    public void plan(WatchList watchList, Instant now) {
        List<Team> teams = planned.get().teams();
        term.update(tx -> {
            new Faults(tx)
                    .keepOnly(Faults.Kind.TEAM, teams.stream().map(Team::prefix).collect(toSet()));
            teams.forEach(team -> new Faults(tx)
                    .set(Faults.Kind.TEAM, team.prefix(), team.fault().orElse(null), now));
        });
    }

    @Override
    public Instant step(WatchList watchList, Instant now) {
        return WHEN_WOKEN;
    }
}
