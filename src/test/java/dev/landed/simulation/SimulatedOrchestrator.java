package dev.landed.simulation;

import dev.landed.base.text.Words;
import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.NewAttempt;
import dev.landed.job.RemoteRun;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** An orchestrator that knows each key once, whose answers get lost, and which has outages. */
final class SimulatedOrchestrator implements Launcher {
    private final JobSimulation simulation;
    private final boolean searches;
    private final Map<String, Work.Piece> runs = new TreeMap<>();
    private int downFor;
    private final Set<String> cancelled = new HashSet<>();
    private final Map<String, Boolean> rejected = new HashMap<>();

    SimulatedOrchestrator(JobSimulation simulation, boolean searches) {
        this.simulation = simulation;
        this.searches = searches;
    }

    @Override
    public RemoteRun start(NewAttempt attempt) throws LaunchFailure {
        failSometimes(LaunchFailure.Kind.NOT_STARTED);
        failSometimes(LaunchFailure.Kind.UNCLEAR);
        if (rejected.computeIfAbsent(attempt.key(), key -> simulation.fails(0.03))) {
            throw new LaunchFailure(LaunchFailure.Kind.REJECTED, "bad parameters");
        }
        Work.Piece run = runs.computeIfAbsent(
                attempt.key(),
                key -> simulation.work.begin(
                        attempt.job(),
                        key,
                        attempt.event().id(),
                        attempt.event().subject()));
        failSometimes(LaunchFailure.Kind.UNCLEAR);
        return shown(run);
    }

    @Override
    public Optional<RemoteRun> find(String key) throws LaunchFailure {
        failSometimes(LaunchFailure.Kind.NOT_STARTED);
        return Optional.ofNullable(searches ? runs.get(key) : null).map(SimulatedOrchestrator::shown);
    }

    @Override
    public List<RemoteRun> follow(Set<String> handles) throws LaunchFailure {
        failSometimes(LaunchFailure.Kind.NOT_STARTED);
        return handles.stream()
                .map(runs::get)
                .filter(Objects::nonNull)
                .map(SimulatedOrchestrator::shown)
                .toList();
    }

    @Override
    public void cancel(String handle) throws LaunchFailure {
        failSometimes(LaunchFailure.Kind.UNCLEAR);
        cancelled.add(handle);
    }

    @Override
    public void close() {}

    /** Ends each active run with this chance. */
    void endSome(double chance) {
        for (Work.Piece run : runs.values()) {
            if (run.active() && simulation.random.nextDouble() < chance) {
                boolean fails = cancelled.contains(run.key) || simulation.fails(0.3);
                run.phase = fails ? RemoteRun.Phase.FAILED : RemoteRun.Phase.SUCCEEDED;
            }
        }
    }

    /** Someone deletes a run, which frees its key. */
    void delete(String key) {
        Work.Piece run = runs.remove(key);
        if (run != null && run.active()) {
            run.phase = RemoteRun.Phase.CANCELLED;
        }
    }

    private void failSometimes(LaunchFailure.Kind kind) throws LaunchFailure {
        downFor = simulation.fails(0.02) ? 12 : downFor - 1;
        if (downFor > 0 || simulation.fails(0.12)) {
            throw new LaunchFailure(kind, "down", Duration.ofSeconds(simulation.fails(0.1) ? 10 : 0));
        }
    }

    private static RemoteRun shown(Work.Piece run) {
        return new RemoteRun(run.key, run.phase, Words.of(run.phase), "", "");
    }
}
