package dev.landed.run;

import static java.util.stream.Collectors.toMap;

import dev.landed.job.LaunchFailure;
import dev.landed.job.RemoteRun;
import dev.landed.job.Run;
import dev.landed.job.RunAttempt;
import dev.landed.job.RunState;
import dev.landed.store.Tx;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a request to an orchestrator came to. It names runs as they were when it was sent. */
sealed interface LauncherAnswer {

    /** How the request failed, if it did. */
    @Nullable
    LaunchFailure failure();

    /** Stores what follows from it. A run that has moved on to another attempt since is left alone. */
    void store(Tx tx, RunLifecycle lifecycle);

    /**
     * The answer to a start, or to the lookup before one.
     *
     * @param first whether no earlier request for this attempt can have gone out
     * @param remote null after a failure, or if a run that was only looked for was not found
     */
    record Start(
            Run run,
            boolean first,
            @Nullable RemoteRun remote,
            @Nullable LaunchFailure failure) implements LauncherAnswer {
        @Override
        public void store(Tx tx, RunLifecycle lifecycle) {
            current(tx, run)
                    .filter(stored -> stored.state() == RunState.STARTING)
                    .ifPresent(stored -> {
                        LaunchFailure.Kind kind = failure == null ? null : failure.kind();
                        if (remote != null) {
                            seen(lifecycle, stored, remote);
                        } else if (failure != null && kind == LaunchFailure.Kind.REJECTED) {
                            lifecycle.end(
                                    stored,
                                    RunState.FAILED,
                                    RunAttempt.Remarks.NONE.withMessage(failure.getMessage()),
                                    false);
                        } else if (first && kind == LaunchFailure.Kind.NOT_STARTED) {
                            lifecycle.notStarted(stored);
                        } else if (run.attempt().stop() != null) {
                            lifecycle.lose(stored, "It was cancelled while it was unclear whether it had started.");
                        } else if (failure == null && lifecycle.jobRemoved(stored)) {
                            lifecycle.lose(stored, "Its job was removed while it was unclear whether it had started.");
                        }
                    });
        }
    }

    record Follow(
            List<Run> runs, List<RemoteRun> found, @Nullable LaunchFailure failure) implements LauncherAnswer {
        @Override
        public void store(Tx tx, RunLifecycle lifecycle) {
            Map<String, RemoteRun> byHandle = byHandle();
            for (Run run : changed()) {
                RemoteRun remote = byHandle.get(run.attempt().handle());
                current(tx, run).ifPresent(stored -> {
                    if (remote == null) {
                        lifecycle.lose(stored, "It has vanished from its orchestrator. Someone may have deleted it.");
                    } else {
                        seen(lifecycle, stored, remote);
                    }
                });
            }
        }

        /** Most answers say nothing new, and need no write. */
        List<Run> changed() {
            Map<String, RemoteRun> byHandle = byHandle();
            return runs.stream()
                    .filter(run -> {
                        RemoteRun remote = byHandle.get(run.attempt().handle());
                        return failure == null
                                && (remote == null
                                        || outcome(remote) != RunState.RUNNING
                                        || !remarks(remote).equals(run.attempt().remarks()));
                    })
                    .toList();
        }

        private Map<String, RemoteRun> byHandle() {
            return found.stream().collect(toMap(RemoteRun::handle, remote -> remote, (first, again) -> again));
        }
    }

    /** The run's end is seen by following it, so there is nothing to store. */
    record Cancel(Run run, @Nullable LaunchFailure failure) implements LauncherAnswer {
        @Override
        public void store(Tx tx, RunLifecycle lifecycle) {}
    }

    private static Optional<Run> current(Tx tx, Run asked) {
        return tx.runs()
                .at(asked.position())
                .filter(stored -> stored.state().active()
                        && stored.attempts().size() == asked.attempts().size());
    }

    private static void seen(RunLifecycle lifecycle, Run run, RemoteRun remote) {
        Run running = lifecycle.running(run, remote.handle(), remarks(remote), null);
        if (outcome(remote) != RunState.RUNNING) {
            lifecycle.end(running, outcome(remote), remarks(remote), true);
        }
    }

    private static RunAttempt.Remarks remarks(RemoteRun remote) {
        return new RunAttempt.Remarks(
                remote.state(), remote.url(), remote.message(), remote.phase() == RemoteRun.Phase.BLOCKED);
    }

    private static RunState outcome(RemoteRun remote) {
        return switch (remote.phase()) {
            case ACTIVE, BLOCKED -> RunState.RUNNING;
            case SUCCEEDED -> RunState.SUCCEEDED;
            case FAILED -> RunState.FAILED;
            case CANCELLED -> RunState.CANCELLED;
        };
    }
}
