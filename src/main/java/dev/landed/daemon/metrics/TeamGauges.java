package dev.landed.daemon.metrics;

import dev.landed.store.Faults;
import io.micrometer.core.instrument.Tags;
import java.util.Set;

/** Whether each team's files are in force as they are. */
final class TeamGauges {
    private TeamGauges() {}

    static void report(Sample sample) {
        Set<String> broken = sample.failing(Faults.Kind.TEAM);
        sample.set(
                "landed.team.valid",
                "Whether a team's files are valid",
                sample.config().teams(),
                team -> Tags.of("prefix", team.prefix()),
                team -> broken.contains(team.prefix()) ? 0 : 1);
    }
}
