package dev.landed.job;

import dev.landed.event.CatchUp;
import dev.landed.store.Tx;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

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

    /** The prerequisites that have not succeeded for this event or, with {@code catch-up: latest}, for a later one. */
    public static List<String> unmet(Tx tx, Job job, AwaitedRuns.Awaited awaited) {
        EventRef event = awaited.event();
        return job.after().stream()
                .filter(name -> !awaited.countedAsMet().contains(name))
                .filter(name -> needsThatVeryEvent(job, event)
                        ? !succeededFor(tx, name, event)
                        : new Runs(tx)
                                .newestSuccess(name, event.subject())
                                .filter(run -> !event.newerThan(run.event()))
                                .isEmpty())
                .toList();
    }

    void succeeded(Run run) {
        EventRef event = run.event();
        for (Job job : config.jobsOf(event.trigger())) {
            if (job.after().contains(run.job())) {
                // A job added while its prerequisite ran awaits nothing, yet follows it. A rerun names its jobs.
                new AwaitedRuns(tx)
                        .find(job.name(), event)
                        .or(() -> event.rerun()
                                ? Optional.empty()
                                : Optional.of(new AwaitedRuns.Awaited(job.name(), event, run.queuedAt(), List.of())))
                        .ifPresent(awaited -> release(job, awaited));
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

    private void release(Job job, AwaitedRuns.Awaited awaited) {
        EventRef event = awaited.event();
        if (needsThatVeryEvent(job, event)) {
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
        if (successes.size() == job.after().size()) {
            EventRef oldest = successes.stream()
                    .min(Comparator.comparingLong(EventRef::sequence))
                    .orElse(event);
            new AwaitedRuns(tx).removeOlder(job.name(), List.of(oldest));
            new AwaitedRuns(tx).remove(job.name(), oldest);
            if (new Runs(tx)
                    .newest(job.name(), event.subject())
                    .filter(run -> !oldest.newerThan(run.event()))
                    .isEmpty()) {
                queue.add(job, List.of(oldest));
            }
        }
    }

    private static boolean needsThatVeryEvent(Job job, EventRef event) {
        return event.rerun() || job.catchUp() == CatchUp.ALL;
    }

    private static boolean succeededFor(Tx tx, String job, EventRef event) {
        return new Runs(tx)
                .find(job, event.id())
                .filter(run -> run.state() == RunState.SUCCEEDED)
                .isPresent();
    }
}
