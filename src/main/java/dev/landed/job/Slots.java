package dev.landed.job;

import dev.landed.event.Events;
import dev.landed.store.Pauses;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which of a job's waiting runs may start. The promise of no overlap rests on asking this in the write that starts them. */
final class Slots {
    /** A run whose row or event is damaged is passed over, and must not take the place of one that can start. */
    private static final int SPARE_FOR_DAMAGED_ROWS = 4;

    private Slots() {}

    /** Up to {@code most} runs, of different subjects, the longest waiting first. */
    public static List<Run> startable(Tx tx, JobConfig config, Job job, Instant now, int most) {
        int free = Math.min(most, job.concurrency() - new Runs(tx).countActive(job.name()));
        if (free <= 0 || tx.pauses().has(Pauses.Kind.JOB, job.name())) {
            return List.of();
        }
        Set<String> subjects = new HashSet<>();
        // A subject can have two runs due: its next, and one that an operator asked for.
        return new Runs(tx)
                .due(job.name(), StartHolds.of(tx, config, job, now), now, 2 * free + SPARE_FOR_DAMAGED_ROWS).stream()
                        .filter(run -> !new Events(tx)
                                .at(List.of(run.event().position()))
                                .isEmpty())
                        .filter(run -> subjects.add(run.event().subject()))
                        .limit(free)
                        .toList();
    }

    /** Whether a start whose answer was unclear may be sent again. What keeps a waiting run from starting also keeps this one. */
    static boolean mayRepeat(Tx tx, JobConfig config, Run run, Instant now) {
        String trigger = run.event().trigger();

        return config.job(run.job()).isPresent()
                && !tx.pauses().has(Pauses.Kind.JOB, run.job())
                && StartHolds.on(tx, config, run).isEmpty()
                && (run.ignoresWindow()
                        || (!config.frozen(trigger)
                                && config.trigger(trigger)
                                        .map(known -> known.time().insideWindow(now))
                                        .orElse(true)));
    }
}
