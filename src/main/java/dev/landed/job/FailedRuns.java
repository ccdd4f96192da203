package dev.landed.job;

import static java.util.stream.Collectors.toCollection;

import dev.landed.stage.LookTimer;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices when someone starts one of a job's failed runs again in its orchestrator, as by clearing it in Airflow. While
 * a failure is an open problem its run is asked for now and then, taking turns with the others.
 */
final class FailedRuns {
    private static final int RUNS_AT_ONCE = 5;
    private static final int ATTEMPTS_OF_A_RUN = 3;

    private final LookTimer timer = new LookTimer(Duration.ofMinutes(1));
    private long lastPosition;

    /** What the orchestrator showed of the attempts of some failed runs. */
    record Answer(
            List<Run> runs, List<RemoteRun> found, @Nullable LaunchFailure failure) {

        boolean hasNews() {
            return runs.stream().anyMatch(run -> found.stream().anyMatch(remote -> goesOn(run, remote)));
        }

        /** A run that an operator has retried meanwhile is left alone. */
        void store(Tx tx, RunLifecycle lifecycle) {
            for (Run run : runs) {
                // One that is active comes first, so that it takes a slot.
                Optional<RemoteRun> again = found.stream()
                        .filter(remote -> goesOn(run, remote))
                        .min(Comparator.comparing(remote -> remote.runState().ended()));
                if (again.isPresent() && new Runs(tx).at(run.position()).equals(Optional.of(run))) {
                    lifecycle.startedAgain(run, attemptOf(run, again.get()).orElseThrow(), again.get());
                }
            }
        }
    }

    /** The runs whose turn it is, or none if it is too soon. */
    List<Run> due(Term term, String job, Orchestrator orchestrator, Instant now) {
        if (!timer.due(now)) {
            return List.of();
        }
        List<Run> runs = term.read(tx -> {
            List<Run> next = new Runs(tx).openFailures(job, lastPosition, RUNS_AT_ONCE);
            return next.isEmpty() && lastPosition > 0 ? new Runs(tx).openFailures(job, 0, RUNS_AT_ONCE) : next;
        });
        timer.looked(now);
        lastPosition = runs.isEmpty() ? 0 : runs.get(runs.size() - 1).position();
        return runs.stream()
                .filter(run -> !run.attempts().isEmpty()
                        && run.attempt().isOf(orchestrator)
                        && failedAttempts(run).findAny().isPresent())
                .toList();
    }

    static Set<String> handles(List<Run> runs) {
        return runs.stream()
                .flatMap(FailedRuns::failedAttempts)
                .map(RunAttempt::handle)
                .collect(toCollection(LinkedHashSet::new));
    }

    private static boolean goesOn(Run run, RemoteRun remote) {
        return attemptOf(run, remote)
                .filter(attempt -> switch (remote.phase()) {
                    case ACTIVE, BLOCKED, SUCCEEDED, SUCCEEDED_WITH_SKIPS -> !remote.cutShort(attempt);
                    case UNREADABLE, FAILED, CANCELLED -> false;
                })
                .isPresent();
    }

    private static Optional<RunAttempt> attemptOf(Run run, RemoteRun remote) {
        return failedAttempts(run)
                .filter(attempt -> attempt.handle().equals(remote.handle()))
                .findFirst();
    }

    /** Only those since its last success, since a run that had succeeded can be retried and then fail. */
    private static Stream<RunAttempt> failedAttempts(Run run) {
        return run.attempts().stream()
                .sorted(Comparator.comparingInt(RunAttempt::number).reversed())
                .takeWhile(attempt -> attempt.state() != RunState.SUCCEEDED)
                .filter(attempt -> attempt.state() == RunState.FAILED
                        && !attempt.handle().isEmpty()
                        && attempt.address().equals(run.attempt().address()))
                .limit(ATTEMPTS_OF_A_RUN);
    }
}
