package dev.landed.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.event.CatchUp;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the runs that are stuck. That depends on the time, so it is worked out whenever someone asks. */
public final class JobHealth {
    /** A worker that is there claims a run within seconds, so one that has not after this long is missing. */
    private static final Duration TIME_TO_CLAIM = Duration.ofMinutes(1);

    private static final int RUNS_CONSIDERED = 200;

    private final Tx tx;
    private final JobConfig config;
    private final Instant now;
    private @Nullable Map<String, JobFaults.Stored> faults;

    private final Map<String, Set<String>> blockedAlone = new HashMap<>();
    private final Map<String, Optional<Instant>> unclaimed = new HashMap<>();

    /** The reason of a {@code job-stuck} problem. Waiting for a slot, a retry, a window or a resume is none. */
    enum Stuck {
        /** No worker claims the run, or nothing reports that it has started an external one. */
        UNCLAIMED,
        /** The worker that has the run has stopped reporting. The detail is the event. */
        SILENT,
        /** The detail says what goes wrong with the orchestrator. */
        FAULT,
        /** The run of an interval was cancelled, so the interval is still owed. */
        CANCELLED,
        /** The run of a job that this one comes after was cancelled. The detail is that job and the event. */
        PREREQUISITE_CANCELLED
    }

    public JobHealth(Tx tx, JobConfig config, Instant now) {
        this.tx = tx;
        this.config = config;
        this.now = now;
    }

    /** One for each configured job and subject. */
    public List<Problem> stuck() {
        Map<Problem.Key, Problem> stuck = new LinkedHashMap<>();
        for (Job job : config.jobs()) {
            JobFaults.Stored fault = fault(job.name()).orElse(null);
            (fault == null ? unclaimed(job) : withFault(job, fault))
                    .forEach(problem -> stuck.put(problem.key(), problem));
        }
        for (Run run : new Runs(tx).active()) {
            silentSince(run)
                    .map(since -> problem(
                            run.job(),
                            run.event().subject(),
                            since,
                            Stuck.SILENT,
                            run.event().id()))
                    .ifPresent(problem -> stuck.put(problem.key(), problem));
        }
        for (AwaitedRuns.BehindCancelled behind : new AwaitedRuns(tx).behindCancelledRuns()) {
            if (config.job(behind.job())
                            .filter(job -> job.after().contains(behind.prerequisite()))
                            .isPresent()
                    && !JobFailures.removed(config, behind.job(), behind.subject())) {
                Problem problem = problem(
                        behind.job(),
                        behind.subject(),
                        behind.since(),
                        Stuck.PREREQUISITE_CANCELLED,
                        behind.prerequisite() + " " + behind.event());
                stuck.putIfAbsent(problem.key(), problem);
            }
        }
        for (JobIntervals.Entry owed : new JobIntervals(tx).cancelled()) {
            if (config.job(owed.job())
                            .filter(job -> job.catchUp() != CatchUp.LATEST)
                            .isPresent()
                    && !JobFailures.removed(config, owed.job(), owed.subject())) {
                Problem problem = Problem.of(
                        new Problem.Key(ProblemKind.JOB_STUCK, owed.subject(), owed.job(), owed.end()),
                        owed.since(),
                        Words.of(Stuck.CANCELLED),
                        String.valueOf(owed.event()));
                stuck.put(problem.key(), problem);
            }
        }
        return List.copyOf(stuck.values());
    }

    /**
     * How a run has ceased to be stuck, or empty while that is not known. After a takeover, for one, workers get a while
     * to come back, and that is no recovery for a run that none has claimed.
     */
    public Optional<ProblemOutcome> outcome(Problem wasStuck) {
        String job = wasStuck.key().job();
        if (JobFailures.removed(config, job, wasStuck.name())) {
            return Optional.of(ProblemOutcome.REMOVED);
        }
        Instant cutoff = wasStuck.key().cutoff();
        if (cutoff != null) {
            return new JobIntervals(tx)
                    .state(job, wasStuck.name(), cutoff)
                    .filter(state -> state != JobIntervals.State.OWED)
                    .map(state -> switch (state) {
                        case DISMISSED -> ProblemOutcome.DISMISSED;
                        case RUNNING, DONE, FAILED -> ProblemOutcome.RECOVERED;
                        default -> ProblemOutcome.REMOVED;
                    });
        }
        if (wasStuck.reason().equals(Words.of(Stuck.SILENT))) {
            return afterSilence(wasStuck);
        }
        if (paused(job) || tx.pauses().has(Pauses.Kind.TRIGGER, Subject.triggerOf(wasStuck.name()))) {
            return Optional.of(ProblemOutcome.PAUSED);
        }
        List<Run> latest = new Runs(tx).search(new RunSearch(job, wasStuck.name(), null, null, null), RUNS_CONSIDERED);
        boolean wentOn = latest.stream()
                .flatMap(run -> run.attempts().stream())
                .anyMatch(attempt -> attempt.state() == RunState.RUNNING
                        || ((attempt.state() == RunState.SUCCEEDED || attempt.state() == RunState.FAILED)
                                && !requireNonNull(attempt.endedAt()).isBefore(wasStuck.since())));
        if (wentOn && !config.receiverFrozen(job)) {
            return Optional.of(ProblemOutcome.RECOVERED);
        }
        boolean owed = latest.stream().anyMatch(run -> !run.state().ended())
                || new AwaitedRuns(tx)
                        .ofSubject(wasStuck.name()).stream()
                                .anyMatch(awaited -> awaited.job().equals(job));
        return owed ? Optional.empty() : Optional.of(ProblemOutcome.DISMISSED);
    }

    public static boolean ofACancelledRun(Problem stuck) {
        return stuck.reason().equals(Words.of(Stuck.CANCELLED))
                || stuck.reason().equals(Words.of(Stuck.PREREQUISITE_CANCELLED));
    }

    public Optional<JobFaults.Stored> fault(String job) {
        if (faults == null) {
            faults = new JobFaults(tx).all();
        }
        return Optional.ofNullable(faults.get(job));
    }

    /** Since when a run's worker has been overdue, if its slot is being kept for it. None could report while Landed was away. */
    Optional<Instant> silentSince(Run run) {
        RunAttempt attempt = run.attempt();
        return Optional.ofNullable(attempt.leaseUntil())
                .filter(until -> run.state() == RunState.RUNNING && attempt.stop() == null && !until.isAfter(now))
                .filter(any -> config.job(run.job())
                        .filter(job -> job.onLost() == Job.OnLost.WAIT)
                        .isPresent())
                .map(until -> tx.timeline().absences(1).stream()
                        .map(away -> away.to().plus(AttemptTimers.LEASE))
                        .reduce(until, JobHealth::latest))
                .filter(since -> !since.isAfter(now));
    }

    /** Only a word from the worker is a recovery. If its attempt was given up, that failure takes over. */
    private Optional<ProblemOutcome> afterSilence(Problem wasSilent) {
        Run run = new Runs(tx).find(wasSilent.key().job(), wasSilent.detail()).orElse(null);
        RunAttempt attempt = run == null || run.attempts().isEmpty() ? null : run.attempt();
        if (attempt == null || attempt.state() == RunState.LOST || attempt.state() == RunState.CANCELLED) {
            return Optional.of(ProblemOutcome.REMOVED);
        }
        return Optional.of(ProblemOutcome.RECOVERED)
                .filter(any ->
                        attempt.leaseUntil() == null || attempt.leaseUntil().isAfter(now));
    }

    private Stream<Problem> unclaimed(Job job) {
        return unclaimedSince(job).stream()
                .flatMap(since -> ready(job, "due_at").entrySet().stream()
                        .map(due ->
                                problem(job.name(), due.getKey(), latest(since, due.getValue()), Stuck.UNCLAIMED, "")));
    }

    private Stream<Problem> withFault(Job job, JobFaults.Stored stored) {
        Map<String, Instant> queued = new TreeMap<>(new Runs(tx).activeSubjects(job.name()));
        if (!paused(job.name())) {
            // Each refused start makes a run due anew.
            queued.putAll(ready(job, "queued_at"));
        }
        queued.keySet().removeIf(subject -> !affects(job.name(), subject));
        return queued.entrySet().stream()
                .map(run -> problem(
                        job.name(),
                        run.getKey(),
                        latest(stored.since(), run.getValue()),
                        Stuck.FAULT,
                        stored.fault().message()));
    }

    private static Problem problem(String job, String subject, Instant since, Stuck reason, String detail) {
        return Problem.of(new Problem.Key(ProblemKind.JOB_STUCK, subject, job, null), since, Words.of(reason), detail);
    }

    /**
     * Since when a worker job or an external one has had a run ready and nobody to take it, if that is long enough to matter. A worker that is
     * busy is not missing, and none could claim while the job was paused or Landed was away.
     */
    public Optional<Instant> unclaimedSince(Job job) {
        return unclaimed.computeIfAbsent(job.name(), name -> {
            if (job.kind() instanceof Orchestrator || paused(name) || new Runs(tx).countActive(name) > 0) {
                return Optional.empty();
            }
            return ready(job, "due_at").values().stream()
                    .min(Comparator.naturalOrder())
                    .map(since -> latest(since, firstChanceToClaim(name)))
                    .filter(since -> !since.plus(TIME_TO_CLAIM).isAfter(now));
        });
    }

    /**
     * Whether a job's fault holds up this subject. Most faults hold up all. But if one flow run is paused while others go
     * on, only the subject of that run is held up.
     */
    public boolean affects(String job, String subject) {
        Set<String> alone = blockedAlone.computeIfAbsent(job, name -> {
            List<Run> active = new Runs(tx)
                    .active().stream().filter(run -> run.job().equals(name)).toList();
            List<Run> blocked = active.stream()
                    .filter(run -> run.attempt().remarks().blocked())
                    .toList();
            return blocked.size() < active.size()
                            && fault(name)
                                    .filter(stored -> stored.fault().ofBlockedRuns())
                                    .isPresent()
                    ? blocked.stream().map(run -> run.event().subject()).collect(toSet())
                    : Set.of();
        });
        return alone.isEmpty() || alone.contains(subject);
    }

    private Instant firstChanceToClaim(String job) {
        return Stream.of(
                        new JobOutcomes(tx).lastEndings(job).stream().map(JobOutcomes.Ending::at),
                        tx.timeline().about(Timeline.aboutJob(job), 1).stream().map(Timeline.Entry::at),
                        tx.timeline().absences(1).stream().map(Timeline.Absence::to))
                .flatMap(times -> times)
                .reduce(Instant.MIN, JobHealth::latest);
    }

    /** The subjects that have a run which may start, each with since when. */
    private Map<String, Instant> ready(Job job, String column) {
        Map<String, Instant> since =
                new TreeMap<>(new Runs(tx).dueSubjects(job.name(), StartHolds.of(tx, config, job, now), column, now));
        Map<String, Instant> opened = new HashMap<>();
        since.replaceAll(
                (subject, due) -> latest(due, opened.computeIfAbsent(Subject.triggerOf(subject), this::released)));
        return since;
    }

    /** When the trigger's window last opened, or it was last resumed. */
    private Instant released(String trigger) {
        Instant opened = config.trigger(trigger)
                .map(known -> known.time().window())
                .flatMap(window -> window.openSince(now))
                .orElse(Instant.MIN);
        return tx.timeline().about(Timeline.aboutTrigger(trigger), 1).stream()
                .map(Timeline.Entry::at)
                .reduce(opened, JobHealth::latest);
    }

    private boolean paused(String job) {
        return tx.pauses().has(Pauses.Kind.JOB, job);
    }

    private static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
