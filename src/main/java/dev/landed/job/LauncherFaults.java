package dev.landed.job;

import dev.landed.base.text.Phrases;
import dev.landed.base.time.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is going wrong between one job and its orchestrator, and so when it may be asked again. Starting and following
 * back off apart: a missing DAG must not hide the end of a run. A Retry-After holds for both.
 */
final class LauncherFaults {
    private static final Backoff RETRIES = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);
    private static final int LONGEST_MESSAGE = 1_000;

    private record Failing(String message, int failures, Instant until) {}

    private final RandomGenerator random;
    private @Nullable Failing starts;
    private @Nullable Failing follows;
    private @Nullable String blocked;
    private @Nullable String refusedCancel;
    private Instant quietUntil = Instant.MIN;
    private boolean answered;

    LauncherFaults(RandomGenerator random) {
        this.random = random;
    }

    void note(LauncherAnswer answer, Instant now) {
        answered = true;
        LaunchFailure failure = answer.failure();
        noteRetryAfter(failure, now);
        if (answer instanceof LauncherAnswer.Start start) {
            // A rejection is the fault of one run, which has failed for it. A lookup that found nothing says nothing of
            // starts.
            if (failure != null && failure.kind() != LaunchFailure.Kind.REJECTED) {
                starts = again(starts, failure, now);
            } else if (failure != null || start.remote() != null) {
                starts = null;
            }
        } else if (answer instanceof LauncherAnswer.Follow follow) {
            follows = failure == null ? null : again(follows, failure, now);
            blocked = follow.found().stream()
                    .filter(remote -> remote.remarks().blocked())
                    .map(RemoteRun::message)
                    .findFirst()
                    .orElse(null);
        } else {
            refusedCancel = failure == null ? null : "An attempt could not be cancelled. " + failure.getMessage();
        }
    }

    void noteRetryAfter(@Nullable LaunchFailure failure, Instant now) {
        if (failure != null && !failure.retryAfter().isZero()) {
            quietUntil = now.plus(Collections.min(List.of(failure.retryAfter(), LONGEST_RETRY_AFTER)));
        }
    }

    /** A fault ends with the last run that it held up. */
    void forget(boolean nothingToStart, boolean nothingToFollow) {
        if (nothingToStart) {
            starts = null;
        }
        if (nothingToFollow) {
            follows = null;
            blocked = null;
            refusedCancel = null;
        }
        answered |= nothingToStart && nothingToFollow;
    }

    /** False after a takeover until there is news, so that the fault in the store keeps its age. */
    boolean known() {
        return answered;
    }

    Optional<JobFaults.Fault> fault() {
        return Stream.of(starts, follows)
                .filter(Objects::nonNull)
                .map(Failing::message)
                .findFirst()
                .or(() -> Optional.ofNullable(refusedCancel))
                .map(message -> fault(message, false))
                .or(() -> Optional.ofNullable(blocked).map(message -> fault(message, true)));
    }

    private static JobFaults.Fault fault(String message, boolean ofBlockedRuns) {
        return new JobFaults.Fault(Phrases.oneLine(message, LONGEST_MESSAGE), ofBlockedRuns);
    }

    boolean startsFail() {
        return starts != null;
    }

    boolean mayAsk(Instant now) {
        return !now.isBefore(quietUntil);
    }

    boolean mayStart(Instant now) {
        return mayAsk(now) && (starts == null || !now.isBefore(starts.until()));
    }

    boolean mayFollow(Instant now) {
        return mayAsk(now) && (follows == null || !now.isBefore(follows.until()));
    }

    private Failing again(@Nullable Failing before, LaunchFailure failure, Instant now) {
        int failures = before == null ? 1 : before.failures() + 1;
        return new Failing(failure.getMessage(), failures, now.plus(RETRIES.after(failures, random)));
    }
}
