package dev.landed.config;

import dev.landed.base.metrics.Sample;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.Snapshot;
import io.micrometer.core.instrument.Tags;
import java.util.Set;

/** Whether each team's files are in force as they are. */
public final class TeamGauges {
    private TeamGauges() {}

    public static void report(Snapshot snapshot, Config config, Sample sample) {
        Set<String> broken = snapshot.open(ProblemKind.TEAM_BROKEN).keySet();
        sample.set(
                "landed.team.valid",
                "Whether a team's files are valid",
                config.teams(),
                team -> Tags.of("prefix", team.prefix()),
                team -> broken.contains(team.prefix()) ? 0 : 1);
    }
}
