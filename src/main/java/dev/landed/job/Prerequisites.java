package dev.landed.job;

import static java.util.Objects.requireNonNull;

import dev.landed.event.CatchUp;
import dev.landed.store.Tx;
import dev.landed.trigger.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Decides when a job with {@code after} gets its run. */
final class Prerequisites {
    private final Tx tx;
    private final JobConfig config;
    private final RunQueue queue;

    Prerequisites(Tx tx, JobConfig config, RunQueue queue) {
        this.tx = tx;
        this.config = config;
        this.queue = queue;
    }

    /** The prerequisites that have not succeeded for this event, for its interval or, with {@code catch-up: latest}, for a later event. */
    static List<String> unmet(Tx tx, Job job, AwaitedRuns.Awaited awaited) {
        return job.after().stream()
                .filter(name -> !awaited.countedAsMet().contains(name) && !met(tx, job, name, awaited.event()))
                .toList();
    }

    void succeeded(Run run) {
        EventRef event = run.event();
        for (Job job : config.jobsOf(event.trigger())) {
            if (job.after().contains(run.job())) {
                List<AwaitedRuns.Awaited> awaited = new ArrayList<>(
                        job.takesAlone(event) ? new AwaitedRuns(tx).ofInterval(job.name(), event) : List.of());
                new AwaitedRuns(tx)
                        .find(job.name(), event)
                        .filter(own -> !awaited.contains(own))
                        .ifPresent(awaited::add);
                // A job added while its prerequisite ran awaits nothing, yet follows it. Other events name their jobs.
                if (awaited.isEmpty()
                        && event.live()
                        && (!job.takesAlone(event)
                                || new JobIntervals(tx)
                                        .state(job.name(), event.subject(), requireNonNull(event.cutoff()))
                                        .isEmpty())) {
                    awaited.add(new AwaitedRuns.Awaited(job.name(), event, run.queuedAt(), List.of()));
                }
                awaited.forEach(one -> release(job, mended(one, event)));
            }
        }
    }

    /** After an edit, a job may have fewer prerequisites than it waits for. */
    void lookAgain(AwaitedRuns.Awaited earlier) {
        new AwaitedRuns(tx)
                .find(earlier.job(), earlier.event())
                .ifPresent(awaited -> config.job(awaited.job())
                        .filter(job -> job.follows(awaited.event().trigger()))
                        .ifPresent(job -> release(job, awaited)));
    }

    /** If a backfill has mended the prerequisite's interval, the job reads what that read, and not the older snapshot. */
    private AwaitedRuns.Awaited mended(AwaitedRuns.Awaited awaited, EventRef succeeded) {
        if (!succeeded.newerThan(awaited.event()) || succeeded.reason() != Reason.BACKFILL) {
            return awaited;
        }
        AwaitedRuns.Awaited newer = new AwaitedRuns.Awaited(awaited.job(), succeeded, awaited.since(), List.of());
        new AwaitedRuns(tx).remove(awaited.job(), awaited.event());
        new AwaitedRuns(tx).add(List.of(newer));
        return newer;
    }

    private void release(Job job, AwaitedRuns.Awaited awaited) {
        EventRef event = awaited.event();
        if (event.rerun() || job.catchUp() == CatchUp.ALL || job.takesAlone(event)) {
            if (unmet(tx, job, awaited).isEmpty()) {
                new AwaitedRuns(tx).remove(job.name(), event);
                queue.add(job, List.of(event));
            }
            return;
        }
        List<EventRef> successes = job.after().stream()
                .flatMap(name -> new Runs(tx).newestSuccess(name, event.subject()).stream())
                .map(Run::event)
                .toList();
        EventRef oldest = successes.stream()
                .min(Comparator.comparingLong(EventRef::sequence))
                .orElse(event);
        boolean failedForIt = job.after().stream()
                .flatMap(name -> new Runs(tx).find(name, oldest.id()).stream())
                .anyMatch(run ->
                        run.state() != RunState.SUCCEEDED && !run.attempts().isEmpty());
        if (successes.size() == job.after().size() && !failedForIt) {
            new AwaitedRuns(tx).removeOlder(job, List.of(oldest));
            new AwaitedRuns(tx).remove(job.name(), oldest);
            if (new Runs(tx)
                    .newest(job.name(), event.subject())
                    .filter(run -> !oldest.newerThan(run.event()))
                    .isEmpty()) {
                queue.add(job, List.of(oldest));
            }
        }
    }

    private static boolean met(Tx tx, Job job, String prerequisite, EventRef event) {
        if (new Runs(tx)
                .find(prerequisite, event.id())
                .filter(run -> run.state() == RunState.SUCCEEDED)
                .isPresent()) {
            return true;
        }
        if (event.rerun()) {
            return false;
        }
        if (job.takesAlone(event)) {
            // For an interval from before the prerequisite's time, or one that it skips by design, a backfill does not
            // wait.
            return new JobIntervals(tx)
                    .state(prerequisite, event.subject(), requireNonNull(event.cutoff()))
                    .map(state ->
                            state == JobIntervals.State.DONE || (state == JobIntervals.State.SKIPPED && !event.live()))
                    .orElse(!event.live());
        }
        return job.catchUp() != CatchUp.ALL
                && new Runs(tx)
                        .newestSuccess(prerequisite, event.subject())
                        .filter(run -> !event.newerThan(run.event()))
                        .isPresent();
    }
}
