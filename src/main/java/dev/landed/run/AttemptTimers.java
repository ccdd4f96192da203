package dev.landed.run;

import dev.landed.config.Config;
import dev.landed.job.Job;
import dev.landed.job.JobKind;
import dev.landed.job.Run;
import dev.landed.job.RunAttempt;
import dev.landed.job.RunState;
import dev.landed.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** What the clock does to active attempts: leases run out, timeouts pass, and a stop is waited for only so long. */
public final class AttemptTimers {
    public static final Duration LEASE = Duration.ofSeconds(60);
    public static final Duration WAIT_FOR_STOP = Duration.ofMinutes(10);

    /** Nothing else would ever end its attempts. Those of the other kinds are followed, or have a lease. */
    private static final Duration TIMEOUT_OF_A_REMOVED_EXTERNAL_JOB = Duration.ofDays(1);

    /** The loop steps every second, so after a longer gap it was frozen or could not reach the store. */
    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);

    private Instant lastStep = Instant.MIN;

    /** Nobody could report or be seen to end while Landed was away, so silence counts only from here. */
    private Instant presentSince = Instant.MIN;

    /** To be called at each step that could read the store. */
    void present(Instant now) {
        if (now.isAfter(lastStep.plus(LONGEST_GAP)) || now.isBefore(lastStep)) {
            presentSince = now;
        }
        lastStep = now;
    }

    /** For the jobs of a frozen team, or with a store that takes no writes, Landed is as good as away. */
    void awayUntil(Instant now) {
        presentSince = now;
    }

    /** The transition that is due for an active run, if any. */
    Optional<Consumer<RunLifecycle>> expiry(Run run, Config config, Instant now) {
        RunAttempt attempt = run.attempt();
        RunAttempt.Stop stop = attempt.stop();
        if (stop != null && silent(stop.at().plus(WAIT_FOR_STOP), WAIT_FOR_STOP, now)) {
            return Optional.of(lifecycle -> lifecycle.lose(
                    run,
                    "It was not seen to end within " + Durations.format(WAIT_FOR_STOP) + " of being told to stop."));
        }
        Instant leaseUntil = attempt.leaseUntil();
        // An unconfirmed claim has no work to protect, and often it was the outage that lost its answer.
        if (leaseUntil != null && run.state() == RunState.STARTING && !now.isBefore(leaseUntil)) {
            return Optional.of(lifecycle -> lifecycle.notStarted(run));
        }
        if (leaseUntil != null && silent(leaseUntil, LEASE, now)) {
            return Optional.of(lifecycle -> lifecycle.lose(run, "Its worker, " + attempt.handle() + ", fell silent."));
        }
        if (stop != null || run.state() != RunState.RUNNING) {
            return Optional.empty();
        }
        Optional<Duration> configured = config.job(run.job()).map(Job::timeout);
        if (attempt.isOf(JobKind.EXTERNAL)) {
            Duration timeout = configured.orElse(TIMEOUT_OF_A_REMOVED_EXTERNAL_JOB);
            return silent(attempt.startedAt().plus(timeout), LEASE, now)
                    ? Optional.of(lifecycle -> lifecycle.lose(
                            run, "No outcome was reported within its timeout of " + Durations.format(timeout) + "."))
                    : Optional.empty();
        }
        return configured
                .filter(timeout -> !now.isBefore(attempt.startedAt().plus(timeout)))
                .map(timeout -> lifecycle -> lifecycle.timeOut(run));
    }

    private boolean silent(Instant limit, Duration allowed, Instant now) {
        return !now.isBefore(limit) && !now.isBefore(presentSince.plus(allowed));
    }
}
