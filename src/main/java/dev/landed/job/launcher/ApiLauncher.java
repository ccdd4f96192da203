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
    /** After this many reads in a row have failed, the fault is the server's, and asking for the rest would only load it. */
    private static final int FAILURES_OF_AN_OUTAGE = 5;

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
        int unread = 0;
        int inARow = 0;
        for (String handle : handles) {
            if (runs.containsKey(handle)) {
                continue;
            }
            try {
                read(handle).ifPresent(run -> runs.put(handle, run));
                inARow = 0;
            } catch (LaunchFailure failure) {
                unread++;
                inARow++;
                if (unread == handles.size()
                        || inARow == FAILURES_OF_AN_OUTAGE
                        || !failure.retryAfter().isZero()) {
                    throw failure;
                }
                runs.put(handle, new RemoteRun(handle, RemoteRun.Phase.UNREADABLE, "", "", failure.getMessage()));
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
        return existing(key).orElseThrow(() -> refusal);
    }

    /** After a refused start. If the lookup fails, it is unclear whether the attempt has started. */
    protected final Optional<RemoteRun> existing(String key) throws LaunchFailure {
        try {
            return find(key);
        } catch (LaunchFailure doubt) {
            throw new LaunchFailure(UNCLEAR, doubt.getMessage(), doubt.retryAfter());
        }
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
