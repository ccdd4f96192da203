package dev.landed.run;

import dev.landed.job.Job;
import dev.landed.job.Run;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which of a job's waiting runs may start. The promise of no overlap rests on asking this in the write that starts them. */
public final class Slots {
    private Slots() {}

    /** Up to {@code most} runs, of different subjects, the longest waiting first. */
    public static List<Run> startable(Tx tx, Job job, Instant now, int most) {
        int free = Math.min(most, job.concurrency() - tx.runs().countActive(job.name()));
        if (free <= 0 || tx.pauses().of(Pauses.Kind.JOB).containsKey(job.name())) {
            return List.of();
        }
        Set<String> subjects = new HashSet<>();
        // A subject can have two runs due: its next, and one that an operator asked for.
        return tx.runs().due(job.name(), now, 2 * free).stream()
                .filter(run -> subjects.add(run.event().subject()))
                .limit(free)
                .toList();
    }
}
