package dev.landed.job;

import static java.util.stream.Collectors.toMap;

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
                    .ifPresent(stored -> lifecycle.startAnswered(stored, this));
        }
    }

    record Follow(
            List<Run> runs, List<RemoteRun> found, @Nullable LaunchFailure failure) implements LauncherAnswer {
        @Override
        public void store(Tx tx, RunLifecycle lifecycle) {
            Map<String, RemoteRun> byHandle = byHandle();
            for (Run run : changed()) {
                RemoteRun remote = byHandle.get(run.attempt().handle());
                current(tx, run).ifPresent(stored -> lifecycle.seen(stored, remote));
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
                                        || remote.runState() != RunState.RUNNING
                                        || !remote.remarks()
                                                .equals(run.attempt().remarks()));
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
        return new Runs(tx)
                .at(asked.position())
                .filter(stored -> stored.state().active()
                        && stored.attempts().size() == asked.attempts().size());
    }
}
