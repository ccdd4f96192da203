package dev.landed.job;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;

/** A world whose orchestrator shows each run in the phase that the test has put it in. */
abstract class WithAnOrchestrator extends WithWorkers {
    static final String AIRFLOW = "airflow: {url: 'http://127.0.0.1:1', dag: d, token: t}";

    final Map<String, RemoteRun.Phase> remote = new LinkedHashMap<>();
    final List<NewAttempt> starts = new ArrayList<>();
    final List<Set<String>> follows = new ArrayList<>();
    final List<String> released = new ArrayList<>();

    /** While this is set, a start takes effect and its answer is lost, and no other request is answered. */
    boolean losesAnswers;

    @BeforeEach
    void standIn() {
        world.launchers = settings -> new Launcher() {
            @Override
            public RemoteRun start(NewAttempt attempt) throws LaunchFailure {
                starts.add(attempt);
                remote.putIfAbsent(attempt.key(), RemoteRun.Phase.ACTIVE);
                return find(attempt.key()).orElseThrow();
            }

            @Override
            public Optional<RemoteRun> find(String key) throws LaunchFailure {
                if (losesAnswers) {
                    throw new LaunchFailure(LaunchFailure.Kind.UNCLEAR, "No answer");
                }
                return Optional.ofNullable(remote.get(key))
                        .map(phase -> phase == RemoteRun.Phase.UNREADABLE
                                ? new RemoteRun(key, phase, "", "", "HTTP 500")
                                : new RemoteRun(key, phase, "", "https://airflow.test/" + key, ""));
            }

            @Override
            public List<RemoteRun> follow(Set<String> handles) throws LaunchFailure {
                follows.add(handles);
                List<RemoteRun> found = new ArrayList<>();
                for (String handle : handles) {
                    find(handle).ifPresent(found::add);
                }
                return found;
            }

            @Override
            public void cancel(String handle) {
                remote.put(handle, RemoteRun.Phase.FAILED);
            }

            @Override
            public void release(String handle) {
                released.add(handle);
            }

            @Override
            public void close() {}
        };
    }
}
