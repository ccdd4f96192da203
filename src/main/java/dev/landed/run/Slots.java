package dev.landed.run;

import dev.landed.config.Config;
import dev.landed.job.Job;
import dev.landed.job.Run;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which of a job's waiting runs may start. The promise of no overlap rests on asking this in the write that starts them. */
public final class Slots {
    private Slots() {}

    /** Up to {@code most} runs, of different subjects, the longest waiting first. */
    public static List<Run> startable(Tx tx, Config config, Job job, Instant now, int most) {
        int free = Math.min(most, job.concurrency() - tx.runs().countActive(job.name()));
        if (free <= 0 || tx.pauses().of(Pauses.Kind.JOB).containsKey(job.name())) {
            return List.of();
        }
        Set<String> subjects = new HashSet<>();
        // A subject can have two runs due: its next, and one that an operator asked for.
        return tx.runs().due(job.name(), outsideWindow(config, job, now), now, 2 * free).stream()
                .filter(run -> subjects.add(run.event().subject()))
                .limit(free)
                .toList();
    }

    /** Those of a job's triggers whose window is closed. */
    static List<String> outsideWindow(Config config, Job job, Instant now) {
        return config.triggers().stream()
                .filter(trigger -> trigger.time().window() != null
                        && job.follows(trigger.name())
                        && !trigger.time().insideWindow(now))
                .map(Trigger::name)
                .toList();
    }
}
