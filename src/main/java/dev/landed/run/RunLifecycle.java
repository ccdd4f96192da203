package dev.landed.run;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.landed.config.Config;
import dev.landed.event.CatchUp;
import dev.landed.job.EventRef;
import dev.landed.job.Job;
import dev.landed.job.JobKind;
import dev.landed.job.Run;
import dev.landed.job.RunAttempt;
import dev.landed.job.RunState;
import dev.landed.store.Tx;
import dev.landed.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Every change of a run's state, within one transaction. The leader's loop, workers and operators all come through here.
 *
 * <pre>
 * (none)   -> waiting     {@link #add}: its event is stored, or its last prerequisite succeeds
 * waiting  -> starting    {@link #begin}: a request is about to go out, or a worker claims it
 * waiting  -> superseded  a newer run takes its place, with catch-up: latest
 * waiting  -> failed      the same, but as many attempts have failed in a row as the job allows
 * waiting  -> cancelled   {@link #cancel}
 * starting -> waiting     {@link #notStarted}: it certainly did not start, which spends no attempt
 * starting -> running     {@link #running}
 * active   -> waiting     {@link #end}: the attempt failed, and the job allows another
 * active   -> succeeded, failed, cancelled or lost    {@link #end}
 * ended    -> waiting     {@link #retry}, by an operator
 * ended    -> starting    {@link #begin}: a report reopens an external run that has not succeeded
 * </pre>
 *
 * An active run, which is one that is starting or running, is not ended by {@link #cancel} or {@link #timeOut}. They ask
 * for it to stop, and it keeps its slot until it is seen to end or is lost.
 */
public final class RunLifecycle {
    private final Tx tx;
    private final Config config;
    private final Instant now;

    public RunLifecycle(Tx tx, Config config, Instant now) {
        this.tx = tx;
        this.config = config;
        this.now = now;
    }

    /** Gives a job a run for each of the events, which are of different subjects, unless it has one for that id. */
    void add(Job job, List<EventRef> events) {
        Set<String> known = tx.runs().ofEvents(events.stream().map(EventRef::id).toList()).stream()
                .filter(run -> run.job().equals(job.name()))
                .map(run -> run.event().id())
                .collect(toSet());
        List<EventRef> fresh =
                events.stream().filter(event -> !known.contains(event.id())).toList();
        if (fresh.isEmpty()) {
            return;
        }
        // Landed cannot know which events an external job will skip, so there it is a report that supersedes.
        Map<String, List<Run>> waiting = job.catchUp() == CatchUp.LATEST && !(job.kind() instanceof JobKind.External)
                ? tx
                        .runs()
                        .waiting(
                                job.name(),
                                fresh.stream().map(EventRef::subject).toList())
                        .stream()
                        .collect(groupingBy(run -> run.event().subject()))
                : Map.of();
        long position = tx.runs().positions(fresh.size());
        List<Run> changed = new ArrayList<>();
        for (EventRef event : fresh) {
            Run run = Run.of(position++, job.name(), event, now);
            changed.addAll(supersede(job, waiting.getOrDefault(event.subject(), List.of()), run));
        }
        save(changed);
    }

    /** {@code handle} is a worker's name, and otherwise empty. */
    public Run begin(Run run, JobKind kind, String handle, @Nullable Instant leaseUntil) {
        return save(run.with(RunAttempt.begin(run.attempts().size() + 1, kind.address(), handle, leaseUntil, now)));
    }

    public Run notStarted(Run run) {
        RunAttempt.Stop stop = run.attempt().stop();
        return stop == null
                ? backInLine(run.waiting(now))
                : save(run.waiting(now).ended(RunState.CANCELLED, reason(run, stop), now));
    }

    public Run running(Run run, String handle, RunAttempt.Remarks remarks, @Nullable Instant leaseUntil) {
        Run updated = run.with(run.attempt().running(handle, remarks, leaseUntil, now));
        return updated.equals(run) ? run : save(updated);
    }

    /** Ends the active attempt. One that was asked to stop and did not succeed has timed out or was cancelled. */
    public Run end(Run run, RunState outcome, RunAttempt.Remarks remarks, boolean mayRetry) {
        RunAttempt.Stop stop = run.attempt().stop();
        boolean stopped = stop != null && (outcome == RunState.FAILED || outcome == RunState.CANCELLED);
        Run ended = run.with(
                stop != null && stopped
                        ? run.attempt()
                                .ended(
                                        stop.actor() == null ? RunState.FAILED : RunState.CANCELLED,
                                        remarks.withMessage(reason(run, stop)),
                                        now)
                        : run.attempt().ended(outcome, remarks, now));
        tx.jobOutcomes().attemptEnded(ended, now);
        Job job = config.job(run.job()).orElse(null);
        int spent = ended.attempts().size();
        if (job != null
                && ended.state() == RunState.FAILED
                && mayRetry
                && run.origin() == Run.Origin.EVENT
                && spent < job.attempts()) {
            return backInLine(ended.waiting(now.plus(job.delayAfter(spent))));
        }
        save(ended);
        if (ended.state() == RunState.SUCCEEDED) {
            supersedeOlder(ended);
            new Prerequisites(tx, config, this).succeeded(ended);
        }
        return ended;
    }

    public Run lose(Run run, String why) {
        return end(run, RunState.LOST, run.attempt().remarks().withMessage(why), false);
    }

    public Run cancel(Run run, String actor) {
        RunAttempt.Stop stop = new RunAttempt.Stop(now, actor);
        if (run.state() == RunState.WAITING) {
            return save(run.ended(RunState.CANCELLED, reason(run, stop), now));
        }
        // A cancel replaces a timeout, so that no retry follows. The wait for the end does not begin again.
        RunAttempt.Stop earlier = run.attempt().stop();
        return save(
                run.with(run.attempt().stopping(earlier == null ? stop : new RunAttempt.Stop(earlier.at(), actor))));
    }

    boolean jobRemoved(Run run) {
        return config.job(run.job()).isEmpty() && !config.receiverFrozen(run.job());
    }

    Run timeOut(Run run) {
        return save(run.with(run.attempt().stopping(new RunAttempt.Stop(now, null))));
    }

    /** One further attempt. Unless it is forced, it gives way to a newer run as any waiting run does. */
    public Run retry(Run run, boolean forced) {
        return save(run.retried(forced ? Run.Origin.FORCED_RETRY : Run.Origin.RETRY, now));
    }

    /** With {@code catch-up: latest}, ends the waiting runs that this one has overtaken. */
    public void supersedeOlder(Run run) {
        latestJob(run)
                .ifPresent(job ->
                        save(tx.runs().waiting(job.name(), List.of(run.event().subject())).stream()
                                .filter(older -> older.givesWayTo(run.event()))
                                .map(older -> superseded(older, run))
                                .toList()));
    }

    /** A run that must wait again gives way to a newer one that has come meanwhile. */
    private Run backInLine(Run run) {
        Job job = latestJob(run).orElse(null);
        Run newer = job == null
                ? null
                : tx.runs().newest(run.job(), run.event().subject()).orElse(null);
        if (job == null || newer == null || newer.state() != RunState.WAITING || !run.givesWayTo(newer.event())) {
            return save(run);
        }
        List<Run> changed = supersede(job, List.of(run), newer);
        save(changed);
        return changed.get(0);
    }

    /** The older runs that give way, and last the newer one with what it inherits. */
    private List<Run> supersede(Job job, List<Run> older, Run newer) {
        List<Run> changed = new ArrayList<>();
        Run heir = newer;
        for (Run old : older) {
            if (old.givesWayTo(newer.event())) {
                // If each retry gave way in silence, a job that always fails would never be seen to.
                boolean failed = !old.byHand() && !old.attempts().isEmpty() && old.failuresInARow() >= job.attempts();
                changed.add(failed ? old.ended(RunState.FAILED, "", now) : superseded(old, newer));
                heir = heir.inheriting(old, failed ? 0 : old.failuresInARow(), now);
            }
        }
        changed.add(heir);
        return changed;
    }

    private Run superseded(Run old, Run newer) {
        return old.ended(RunState.SUPERSEDED, "The run for " + newer.event().id() + " took its place.", now);
    }

    private Optional<Job> latestJob(Run run) {
        return config.job(run.job()).filter(job -> job.catchUp() == CatchUp.LATEST);
    }

    private String reason(Run run, RunAttempt.Stop stop) {
        return stop.actor() != null
                ? "It was cancelled by " + stop.actor() + "."
                : "It was stopped at its timeout, after "
                        + Durations.format(Duration.between(run.attempt().startedAt(), stop.at())) + ".";
    }

    private Run save(Run run) {
        save(List.of(run));
        return run;
    }

    private void save(List<Run> runs) {
        tx.runs().save(runs, now);
        runs.forEach(this::noteOutcome);
        RunEvents.announce(tx, config, runs, now);
    }

    /** A job counts as failed for a subject until a later run succeeds. */
    private void noteOutcome(Run run) {
        EventRef event = run.event();
        if (run.state() == RunState.SUCCEEDED) {
            tx.jobOutcomes().succeeded(run, event.rerun() ? repeatedBy(event) : null);
        } else if ((run.state() == RunState.FAILED || run.state() == RunState.LOST)
                && tx.runs()
                        .newestSuccess(run.job(), event.subject())
                        .filter(success -> success.event().sequence() > event.sequence())
                        .isEmpty()) {
            tx.jobOutcomes().failed(run, now);
        }
    }

    private @Nullable String repeatedBy(EventRef rerun) {
        return tx.events()
                .at(List.of(rerun.position()))
                .get(0)
                .event()
                .landedData()
                .rerunOf();
    }
}
