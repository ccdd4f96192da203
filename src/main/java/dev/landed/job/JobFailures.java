package dev.landed.job;

import static java.util.Objects.requireNonNull;

import dev.landed.event.Events;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.store.Tx;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A job has failed for an interval until a run of that interval succeeds. With no interval, or with {@code catch-up:
 * latest}, any later success will do. The problem's detail is the id of the failed run's event. */
final class JobFailures {
    private final Tx tx;
    private final JobConfig config;

    JobFailures(Tx tx, JobConfig config) {
        this.tx = tx;
        this.config = config;
    }

    /** For a run that has just been stored. */
    void note(Run run) {
        if (run.state() == RunState.SUCCEEDED) {
            List<Problem> mended = new Problems(tx)
                    .open(List.of(run.event().subject()), ProblemKind.JOB_FAILED).stream()
                            .filter(problem -> run.job().equals(problem.job())
                                    && covers(run, problem)
                                    && failedRun(problem)
                                            .map(failed -> mends(run, failed))
                                            .orElse(true))
                            .toList();
            new Problems(tx).end(mended.stream().map(Problem::key).toList(), ProblemOutcome.RECOVERED);
        } else if ((run.state() == RunState.FAILED || run.state() == RunState.LOST) && isNews(run)) {
            new Problems(tx)
                    .raise(List.of(Problem.of(
                            key(run),
                            requireNonNull(run.endedAt()),
                            "",
                            run.event().id())));
        }
    }

    /** Whether a job, or its place among a trigger's jobs, has been edited away. */
    static boolean removed(JobConfig config, String job, String subject) {
        String trigger = Subject.triggerOf(subject);
        return !config.receiverFrozen(job)
                && !config.frozen(subject)
                && (config.job(job).filter(known -> known.follows(trigger)).isEmpty()
                        || config.trigger(trigger).isEmpty());
    }

    /** A rerun has the highest sequence but may be of any old event, so its failure never replaces an ordinary run's. */
    private boolean isNews(Run run) {
        EventRef event = run.event();
        return !removed(config, run.job(), event.subject())
                && config.job(run.job())
                        .flatMap(job -> new Runs(tx).overtaking(job, event))
                        .isEmpty()
                && open(run)
                        .flatMap(this::failedRun)
                        .map(Run::event)
                        .map(known ->
                                known.rerun() == event.rerun() ? event.sequence() > known.sequence() : known.rerun())
                        .orElse(true);
    }

    /** For the same reason, a rerun mends only the failure of the event that it repeats, or of another rerun. */
    private boolean mends(Run success, Run failed) {
        EventRef event = success.event();
        return failed.event().sequence() <= event.sequence()
                && (!event.rerun()
                        || failed.event().rerun()
                        || new Events(tx)
                                .at(List.of(event.position())).stream()
                                        .anyMatch(rerun -> failed.event()
                                                .id()
                                                .equals(rerun.event()
                                                        .landedData()
                                                        .rerunOf())));
    }

    /** The job's catch-up may have been edited since it failed, so this goes by how the failure was noted. */
    private boolean covers(Run success, Problem failure) {
        Instant cutoff = failure.key().cutoff();
        if (cutoff != null) {
            return cutoff.equals(success.event().cutoff())
                    || (key(success).cutoff() == null
                            && failedRun(failure)
                                    .filter(failed -> failed.event().reason() != Reason.BACKFILL)
                                    .isPresent()
                            && success.event().interval() != null);
        }
        return !success.event().reason().ofThePast();
    }

    private Optional<Problem> open(Run run) {
        return new Problems(tx).find(key(run));
    }

    private Optional<Run> failedRun(Problem problem) {
        return new Runs(tx).find(problem.key().job(), problem.detail());
    }

    private Problem.Key key(Run run) {
        boolean alone =
                config.job(run.job()).filter(job -> job.takesAlone(run.event())).isPresent();
        return new Problem.Key(
                ProblemKind.JOB_FAILED,
                run.event().subject(),
                run.job(),
                alone ? run.event().cutoff() : null);
    }
}
