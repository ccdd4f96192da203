package dev.landed.job;

import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.store.Tx;
import dev.landed.trigger.Backfills;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Gives up a job's part in an interval, together with whatever of it is on its way. */
public final class OwedWork {
    private final Tx tx;
    private final JobConfig config;
    private final Instant now;

    public OwedWork(Tx tx, JobConfig config, Instant now) {
        this.tx = tx;
        this.config = config;
        this.now = now;
    }

    /** The jobs that come after it could never run for that interval, so they give it up too. Returns all of their names. */
    public List<String> dismiss(String job, String subject, Interval interval, String actor) {
        List<String> jobs = Stream.concat(
                        Stream.of(job), JobOrder.after(job, config.jobsOf(Subject.triggerOf(subject))).stream())
                .filter(name -> new JobIntervals(tx)
                        .state(name, subject, interval.end())
                        .filter(state -> state.settled() || state == JobIntervals.State.RUNNING)
                        .isEmpty())
                .toList();
        EventRef any = new EventRef(0, "", subject, 0, Reason.ADVANCED, interval);
        for (String name : jobs) {
            new JobIntervals(tx).dismiss(name, subject, interval.end(), now);
            new AwaitedRuns(tx)
                    .ofInterval(name, any)
                    .forEach(awaited -> new AwaitedRuns(tx).remove(name, awaited.event()));
            new Runs(tx)
                    .ofInterval(name, any).stream()
                            .filter(run -> run.state() == RunState.WAITING)
                            .forEach(run -> new RunLifecycle(tx, config, now).cancel(run, actor));
            new Problems(tx)
                    .end(
                            Stream.of(ProblemKind.JOB_FAILED, ProblemKind.JOB_STUCK)
                                    .map(kind -> new Problem.Key(kind, subject, name, interval.end()))
                                    .toList(),
                            ProblemOutcome.DISMISSED);
        }
        for (Backfills.Wanted wanted : new Backfills(tx).between(subject, interval.start(), interval.end())) {
            List<String> others = wanted.receivers().stream()
                    .filter(name -> !jobs.contains(name) && !name.equals(job))
                    .toList();
            new Backfills(tx).remove(List.of(wanted));
            new Backfills(tx)
                    .add(
                            others.isEmpty()
                                    ? List.of()
                                    : List.of(new Backfills.Wanted(subject, wanted.interval(), others)));
        }
        return jobs;
    }
}
