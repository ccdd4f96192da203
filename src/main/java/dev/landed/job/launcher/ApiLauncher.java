package dev.landed.job.launcher;

import static dev.landed.job.LaunchFailure.Kind.UNCLEAR;

import dev.landed.job.LaunchFailure;
import dev.landed.job.Launcher;
import dev.landed.job.RemoteRun;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What the launchers share: how many runs are followed, and how a refused start is confirmed. */
public abstract class ApiLauncher implements Launcher {
    public final JsonApi api;

    public ApiLauncher(JsonApi api) {
        this.api = api;
    }

    /** One run. It is empty only if the orchestrator itself says that the run does not exist: a proxy's 404 is a failure. */
    protected abstract Optional<RemoteRun> read(String handle) throws LaunchFailure;

    /** As many of these runs as a few requests can give. It may leave some out, and add others. */
    protected abstract List<RemoteRun> list(List<String> handles) throws LaunchFailure;

    /** A list may be filtered, or shift between its pages, so a run that it lacks is asked for by itself. */
    @Override
    public List<RemoteRun> follow(Set<String> handles) throws LaunchFailure {
        Map<String, RemoteRun> runs = new HashMap<>();
        if (handles.size() > 1) {
            listOrNothing(handles).forEach(run -> runs.put(run.handle(), run));
            runs.keySet().retainAll(handles);
        }
        for (String handle : handles) {
            if (!runs.containsKey(handle)) {
                read(handle).ifPresent(run -> runs.put(handle, run));
            }
        }
        return List.copyOf(runs.values());
    }

    /** A list can fail where single runs can still be read: it may be forbidden or too long, or its job may be gone. */
    private List<RemoteRun> listOrNothing(Set<String> handles) throws LaunchFailure {
        try {
            return list(List.copyOf(handles));
        } catch (LaunchFailure failure) {
            if (!failure.retryAfter().isZero()) {
                throw failure;
            }
            return List.of();
        }
    }

    /** The run with this key, or else the refusal. Some servers check a request before they notice that it is a repeat. */
    protected final RemoteRun existingOr(String key, LaunchFailure refusal) throws LaunchFailure {
        Optional<RemoteRun> existing;
        try {
            existing = find(key);
        } catch (LaunchFailure doubt) {
            throw new LaunchFailure(UNCLEAR, doubt.getMessage(), doubt.retryAfter());
        }
        return existing.orElseThrow(() -> refusal);
    }

    protected static List<List<String>> batches(List<String> handles, int size) {
        return IntStream.iterate(0, from -> from < handles.size(), from -> from + size)
                .mapToObj(from -> handles.subList(from, Math.min(from + size, handles.size())))
                .toList();
    }

    @Override
    public final void close() {
        api.close();
    }
}
