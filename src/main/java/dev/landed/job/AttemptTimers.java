package dev.landed.job;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What the clock does to active attempts: leases run out, timeouts pass, and a stop is waited for only so long. */
final class AttemptTimers {
    public static final Duration LEASE = Duration.ofSeconds(60);
    public static final Duration WAIT_FOR_STOP = Duration.ofMinutes(10);

    /** Nothing else would ever end its attempts. Those of the other kinds are followed, or have a lease. */
    private static final Duration TIMEOUT_OF_A_REMOVED_EXTERNAL_JOB = Duration.ofDays(1);

    /** The loop steps every second, so after a longer gap it was frozen or could not reach the store. */
    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);

    enum Expiry {
        /** A worker claimed the run, and never said that it had begun. */
        CLAIM_UNCONFIRMED,
        WORKER_SILENT,
        TIMED_OUT,
        STOP_NOT_SEEN,
        /** An external job has not said how it ended. */
        NO_REPORT,
        /** No job is configured with the attempt's orchestrator any more. */
        ADDRESS_GONE
    }

    private Instant lastStep = Instant.MIN;

    /** Nobody could report or be seen to end while Landed was away, so silence counts only from here. */
    private Instant presentSince = Instant.MIN;

    /** By job and address. */
    private final Map<String, Instant> outOfReachAt = new HashMap<>();

    /** An attempt cannot be stopped, or be seen to end, while its orchestrator is out of reach. */
    void outOfReach(Job job, Instant now) {
        outOfReachAt.put(job.name() + " " + job.kind().address(), now);
    }

    /** To be called at each step that could read the store. */
    void present(Instant now) {
        if (now.isAfter(lastStep.plus(LONGEST_GAP)) || now.isBefore(lastStep)) {
            presentSince = now;
        }
        lastStep = now;
    }

    /** Silence before now does not count against a worker, whose reports were refused. */
    void forgiveSilenceUntil(Instant now) {
        presentSince = now;
    }

    /** What has run out for an active run, if anything. */
    Optional<Expiry> expiry(Run run, JobConfig config, Instant now) {
        RunAttempt attempt = run.attempt();
        RunAttempt.Stop stop = attempt.stop();
        if (stop != null
                && silent(stop.at().plus(WAIT_FOR_STOP), WAIT_FOR_STOP, now)
                && !now.isBefore(outOfReachAt
                        .getOrDefault(run.job() + " " + attempt.address(), Instant.MIN)
                        .plus(WAIT_FOR_STOP))) {
            return Optional.of(Expiry.STOP_NOT_SEEN);
        }
        Instant leaseUntil = attempt.leaseUntil();
        // An unconfirmed claim has no work to protect, and often it was the outage that lost its answer.
        if (leaseUntil != null && run.state() == RunState.STARTING && !now.isBefore(leaseUntil)) {
            return Optional.of(Expiry.CLAIM_UNCONFIRMED);
        }
        // A silent worker may still be running its job, so its slot is freed only if someone has decided that.
        if (leaseUntil != null
                && silent(leaseUntil, LEASE, now)
                && (stop != null
                        || config.job(run.job())
                                .filter(job -> job.onLost() == Job.OnLost.WAIT)
                                .isEmpty())) {
            return Optional.of(Expiry.WORKER_SILENT);
        }
        if (stop != null || run.state() != RunState.RUNNING || attempt.remarks().blocked()) {
            return Optional.empty();
        }
        if (attempt.isOf(JobKind.EXTERNAL)) {
            return silent(attempt.startedAt().plus(externalTimeout(config, run)), LEASE, now)
                    ? Optional.of(Expiry.NO_REPORT)
                    : Optional.empty();
        }
        return config.job(run.job())
                .filter(job -> !now.isBefore(attempt.startedAt().plus(job.timeout())))
                .map(job -> Expiry.TIMED_OUT);
    }

    static Duration externalTimeout(JobConfig config, Run run) {
        return config.job(run.job()).map(Job::timeout).orElse(TIMEOUT_OF_A_REMOVED_EXTERNAL_JOB);
    }

    private boolean silent(Instant limit, Duration allowed, Instant now) {
        return !now.isBefore(limit) && !now.isBefore(presentSince.plus(allowed));
    }
}
