package dev.landed.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.time.ClockJumps;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.stage.LookTimer;
import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.trigger.LogFields;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The leader's loop for jobs. It has no thread and never waits for an orchestrator. Its owner calls {@link #step} when
 * that asks for it, when a run has changed and when a request has ended.
 */
public final class JobRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);

    /** Workers and operators act through the store, from any replica, and this is how soon that is noticed. */
    private static final Duration TICK = Duration.ofMillis(500);

    private static final int BATCH = 500;

    private final Term term;
    private final Supplier<? extends JobConfig> config;
    private final RunWiring wiring;
    private final AttemptTimers timers = new AttemptTimers();
    private final Map<Place, JobDriver> drivers = new LinkedHashMap<>();
    private final Set<Place> failing = new HashSet<>();
    private final ClockJumps jumps = new ClockJumps();
    private final LookTimer leftRunsTimer = new LookTimer(Duration.ofSeconds(30));

    private @Nullable JobConfig planned;
    private Deque<AwaitedRuns.Awaited> toLookAtAgain = new ArrayDeque<>();
    private boolean anyActive = true;

    /** A job, and an address at which it has or may have attempts. */
    private record Place(String job, String address) {
        static Place of(Run run) {
            return new Place(run.job(), run.attempt().address());
        }
    }

    /** What a step reads of the store. {@code due} has the jobs with a run in line, and {@code faults} those with a fault. */
    private record Work(List<Run> active, Map<String, Instant> due, Map<String, JobFaults.Fault> faults) {}

    public JobRunner(Term term, Supplier<? extends JobConfig> config, RunWiring wiring) {
        this.term = term;
        this.config = config;
        this.wiring = wiring;
    }

    /** Stores the answers that have arrived, sends the requests that are due, and says when to come back. */
    public Instant step() {
        Instant now = wiring.clock().instant();
        JobConfig current = config.get();
        if (!current.equals(planned)) {
            plan(current, now);
        }
        if (jumps.setBack(now)) {
            drivers.values().forEach(JobDriver::forgetWaits);
        }
        if (leftRunsTimer.due(now)) {
            LeftRuns.review(term, current, now);
            leftRunsTimer.looked(now);
        }
        lookAgain(current, now);
        if (current.jobs().isEmpty() && !anyActive && drivers.isEmpty()) {
            return now.plus(TICK);
        }
        drivers.values().forEach(driver -> driver.settle(current, now));
        Work work = term.read(tx -> work(tx, current));
        timers.present(now);
        work.faults()
                .forEach((name, fault) -> current.job(name)
                        .filter(job -> !fault.ofBlockedRuns())
                        .ifPresent(job -> timers.outOfReach(job, now)));
        anyActive = !work.active().isEmpty();
        if (expire(work.active(), current, now)) {
            return now;
        }
        Map<Place, List<Run>> active = work.active().stream().collect(groupingBy(Place::of));
        Map<String, JobFaults.Fault> faults = new HashMap<>();
        for (Place place : List.copyOf(drivers.keySet())) {
            alone(place, () -> drive(place, active.getOrDefault(place, List.of()), work, current, now))
                    .ifPresent(fault -> faults.putIfAbsent(place.job(), fault));
        }
        saveFaults(work.faults(), faults, now);
        return toLookAtAgain.isEmpty() ? now.plus(TICK) : now;
    }

    /** Whether the last step left no request in flight. */
    public boolean idle() {
        return drivers.values().stream().allMatch(JobDriver::idle);
    }

    @Override
    public void close() {
        drivers.values().forEach(JobDriver::close);
    }

    private void plan(JobConfig current, Instant now) {
        for (Job job : current.jobs()) {
            if (job.kind() instanceof Orchestrator orchestrator) {
                drivers.computeIfAbsent(
                                new Place(job.name(), orchestrator.address()),
                                place -> new JobDriver(job, orchestrator, term, wiring))
                        .edit(job, orchestrator);
            }
        }
        if (!current.jobs().isEmpty() && (planned == null || !planned.jobs().equals(current.jobs()))) {
            toLookAtAgain = new ArrayDeque<>(term.read(tx -> new AwaitedRuns(tx).all()));
        }
        if (planned != null && planned.anyFrozen()) {
            timers.forgiveSilenceUntil(now);
        }
        term.update(tx -> new Problems(tx)
                .endThose(
                        ProblemKind.JOB_FAILED,
                        failure -> JobFailures.removed(current, failure.key().job(), failure.name()),
                        ProblemOutcome.REMOVED));
        leftRunsTimer.makeDue();
        anyActive = true;
        planned = current;
    }

    /** An edit may have ended the wait of a job with {@code after}, for any number of subjects. */
    private void lookAgain(JobConfig current, Instant now) {
        List<AwaitedRuns.Awaited> batch = toLookAtAgain.stream().limit(BATCH).toList();
        if (!batch.isEmpty()) {
            term.update(tx -> batch.forEach(new Prerequisites(tx, current, new RunQueue(tx, current, now))::lookAgain));
            batch.forEach(done -> toLookAtAgain.remove());
        }
    }

    private static Work work(Tx tx, JobConfig current) {
        List<String> launched = current.jobs().stream()
                .filter(job -> job.kind() instanceof Orchestrator)
                .map(Job::name)
                .toList();
        return new Work(
                new Runs(tx)
                        .active().stream()
                                .filter(run -> !current.receiverFrozen(run.job()))
                                .toList(),
                new Runs(tx).nextDue(launched),
                new JobFaults(tx)
                        .all().entrySet().stream()
                                .collect(toMap(
                                        Map.Entry::getKey,
                                        stored -> stored.getValue().fault())));
    }

    /** Applies the timers, and loses what can no longer be followed. Says whether there was any of that. */
    private boolean expire(List<Run> active, JobConfig current, Instant now) {
        Function<Run, Optional<AttemptTimers.Expiry>> due = run -> canFollow(run, current)
                ? timers.expiry(run, current, now)
                : Optional.of(AttemptTimers.Expiry.ADDRESS_GONE);
        List<Run> expired =
                active.stream().filter(run -> due.apply(run).isPresent()).toList();
        if (expired.isEmpty()) {
            return false;
        }
        try {
            // A report may have come in between, so each run is read and judged again.
            term.update(tx -> expired.forEach(run -> new Runs(tx)
                    .at(run.position())
                    .filter(stored -> stored.state().active())
                    .ifPresent(stored -> due.apply(stored)
                            .ifPresent(expiry -> new RunLifecycle(tx, current, now).expired(stored, expiry)))));
        } catch (StoreFailure e) {
            // The store may have been refusing the workers' reports too.
            timers.forgiveSilenceUntil(now);
            throw e;
        }
        return true;
    }

    /** A job that was renamed has left its attempts at an address that its successor can still reach. */
    private boolean canFollow(Run run, JobConfig current) {
        Place place = Place.of(run);
        if (run.attempt().isOf(JobKind.WORKER) || run.attempt().isOf(JobKind.EXTERNAL) || drivers.containsKey(place)) {
            return true;
        }
        for (Job job : current.jobs()) {
            if (job.kind() instanceof Orchestrator orchestrator && run.attempt().isOf(orchestrator)) {
                drivers.put(place, new JobDriver(job, orchestrator, term, wiring));
                return true;
            }
        }
        return false;
    }

    /** What goes wrong with one job in a way that Landed does not expect becomes its fault, and the others go on. */
    private Optional<JobFaults.Fault> alone(Place place, Supplier<Optional<JobFaults.Fault>> work) {
        try {
            Optional<JobFaults.Fault> fault = work.get();
            failing.remove(place);
            return fault;
        } catch (StoreFailure | Term.Ended e) {
            throw e;
        } catch (RuntimeException e) {
            if (failing.add(place)) {
                LogFields.ofJob(place.job())
                        .error(LOG, "Running job {} failed in a way that Landed does not expect.", place.job(), e);
            }
            return Optional.of(new JobFaults.Fault(
                    "Landed failed with " + e.getClass().getSimpleName() + ". Its log has the details.", false));
        }
    }

    /** Steps one driver, and returns its fault. */
    private Optional<JobFaults.Fault> drive(Place place, List<Run> active, Work work, JobConfig current, Instant now) {
        JobDriver driver = requireNonNull(drivers.get(place));
        boolean configured = current.job(place.job())
                .filter(job -> job.kind().address().equals(place.address()))
                .isPresent();
        if (!configured && active.isEmpty() && driver.idle()) {
            drivers.remove(place);
            driver.close();
            return Optional.empty();
        }
        Instant due = configured ? work.due().get(place.job()) : null;
        driver.faults()
                .forget(
                        due == null && active.stream().noneMatch(run -> run.state() == RunState.STARTING),
                        active.stream().noneMatch(run -> run.state() == RunState.RUNNING));
        driver.attend(active, current, now);
        if (configured) {
            driver.lookAtFailedRuns(now);
        }
        if (due != null && !due.isAfter(now)) {
            driver.startDue(current, now);
        }
        return driver.faults().known()
                ? driver.faults().fault()
                : Optional.ofNullable(work.faults().get(place.job()));
    }

    private void saveFaults(Map<String, JobFaults.Fault> before, Map<String, JobFaults.Fault> faults, Instant now) {
        if (faults.equals(before)) {
            return;
        }
        term.update(tx -> new JobFaults(tx).replaceAll(faults, now));
        faults.forEach((job, fault) -> {
            if (!before.containsKey(job)) {
                LogFields.ofJob(job)
                        .warn(LOG, "Job {} is held up, and loses no run meanwhile. {}", job, fault.message());
            }
        });
        before.keySet().stream()
                .filter(job -> !faults.containsKey(job))
                .forEach(job -> LogFields.ofJob(job).info(LOG, "Job {} is no longer held up.", job));
    }
}
