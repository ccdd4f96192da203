package dev.landed.job;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.problem.Faults;
import dev.landed.store.Pauses;
import dev.landed.store.Timeline;
import dev.landed.store.Tx;
import dev.landed.trigger.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which jobs have failed or are held up, and since when. Status, metrics and alerts all ask here, and so agree. */
public final class JobHealth {
    /** A worker that is there claims a run within seconds, so one that has not after this long is missing. */
    private static final Duration TIME_TO_CLAIM = Duration.ofMinutes(1);

    private final Tx tx;
    private final JobConfig config;
    private final Instant now;
    private final Map<String, List<JobOutcomes.Failure>> failures = new HashMap<>();
    private final Map<String, Set<String>> blockedAlone = new HashMap<>();
    private final Map<String, Optional<Instant>> unclaimed = new HashMap<>();

    /**
     * A subject's run cannot go on. Waiting for a slot, a retry, a window or a resume is no hold-up.
     *
     * @param fault what goes wrong with the orchestrator, or null if no worker claims the run
     */
    public record HoldUp(
            String job,
            String subject,
            Instant since,
            @Nullable String fault) {}

    public JobHealth(Tx tx, JobConfig config, Instant now) {
        this.tx = tx;
        this.config = config;
        this.now = now;
    }

    /** One for each configured job and each subject of its triggers. A job's oldest is first. */
    public List<JobOutcomes.Failure> failures() {
        return config.jobs().stream().flatMap(job -> failures(job).stream()).toList();
    }

    public List<JobOutcomes.Failure> failures(Job job) {
        Map<String, Boolean> followed = new HashMap<>();
        return failures.computeIfAbsent(job.name(), new JobOutcomes(tx)::failures).stream()
                .filter(failure -> followed.computeIfAbsent(Subject.triggerOf(failure.subject()), job::follows))
                .toList();
    }

    /** One for each configured job and subject. */
    public List<HoldUp> holdUps() {
        Map<String, Faults.Fault> faults = new Faults(tx)
                .all().stream()
                        .filter(fault -> fault.kind() == Faults.Kind.JOB)
                        .collect(toMap(Faults.Fault::name, fault -> fault));
        return config.jobs().stream()
                .flatMap(job -> {
                    Faults.Fault fault = faults.get(job.name());
                    return fault == null ? withoutWorker(job) : withFault(job, fault);
                })
                .toList();
    }

    /**
     * Since when a worker job has had a run to claim and no worker, if that is long enough to matter. A worker that is
     * busy is not missing, and none could claim while the job was paused or Landed was away.
     */
    public Optional<Instant> unclaimedSince(Job job) {
        return unclaimed.computeIfAbsent(job.name(), name -> {
            if (!(job.kind() instanceof JobKind.Worker) || paused(name) || new Runs(tx).countActive(name) > 0) {
                return Optional.empty();
            }
            return ready(job).values().stream()
                    .min(Comparator.naturalOrder())
                    .map(since -> latest(since, firstChanceToClaim(name)))
                    .filter(since -> !since.plus(TIME_TO_CLAIM).isAfter(now));
        });
    }

    /**
     * Whether a job's fault holds up this subject. Most faults hold up all. But if one flow run is paused while others go
     * on, only the subject of that run is held up.
     */
    public boolean affects(String job, String fault, String subject) {
        Set<String> alone = blockedAlone.computeIfAbsent(job, name -> {
            List<Run> active = new Runs(tx)
                    .active().stream().filter(run -> run.job().equals(name)).toList();
            List<Run> blocked = active.stream()
                    .filter(run -> run.attempt().remarks().blocked())
                    .toList();
            String asRemark = RunAttempt.Remarks.NONE.withMessage(fault).message();
            return blocked.size() < active.size()
                            && blocked.stream()
                                    .anyMatch(run ->
                                            run.attempt().remarks().message().equals(asRemark))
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

    private Stream<HoldUp> withoutWorker(Job job) {
        return unclaimedSince(job).stream()
                .flatMap(since -> ready(job).entrySet().stream()
                        .map(due -> new HoldUp(job.name(), due.getKey(), latest(since, due.getValue()), null)));
    }

    private Stream<HoldUp> withFault(Job job, Faults.Fault fault) {
        Map<String, Instant> queued = new TreeMap<>(new Runs(tx).activeSubjects(job.name()));
        if (!paused(job.name())) {
            queued.putAll(ready(job));
        }
        queued.keySet().removeIf(subject -> !affects(job.name(), fault.message(), subject));
        return queued.entrySet().stream()
                .map(run ->
                        new HoldUp(job.name(), run.getKey(), latest(fault.since(), run.getValue()), fault.message()));
    }

    /** The subjects that have a run which may start, each with since when. */
    private Map<String, Instant> ready(Job job) {
        Map<String, Instant> since =
                new TreeMap<>(new Runs(tx).dueSubjects(job.name(), Slots.heldBack(tx, config, job, now), now));
        Map<String, Instant> opened = new HashMap<>();
        since.replaceAll(
                (subject, due) -> latest(due, opened.computeIfAbsent(Subject.triggerOf(subject), this::windowOpened)));
        return since;
    }

    private Instant windowOpened(String trigger) {
        return config.trigger(trigger)
                .map(known -> known.time().window())
                .flatMap(window -> window.openSince(now))
                .orElse(Instant.MIN);
    }

    private boolean paused(String job) {
        return tx.pauses().of(Pauses.Kind.JOB).containsKey(job);
    }

    private static Instant latest(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
