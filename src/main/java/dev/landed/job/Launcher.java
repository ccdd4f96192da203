package dev.landed.job;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Starts, finds, follows and cancels one job's attempts in an orchestrator. It keeps no state that matters, and leaves
 * all waiting and retrying to its caller. Each method blocks, ends within a deadline, and may run on several threads at once.
 */
public interface Launcher extends AutoCloseable {

    /** Starts the attempt, unless the orchestrator knows its key. Either way, returns the one run that has that key. */
    RemoteRun start(NewAttempt attempt) throws LaunchFailure;

    /** The run with this key, if there is one. An orchestrator that cannot search gives nothing, and is asked to start it again. */
    Optional<RemoteRun> find(String key) throws LaunchFailure;

    /** The runs with these handles. One that is left out is known to be gone. A doubt is a failure, or makes that run {@code UNREADABLE}. */
    List<RemoteRun> follow(Set<String> handles) throws LaunchFailure;

    /** Asks for a run to stop. One that has ended, or is gone, is left as it is. */
    void cancel(String handle) throws LaunchFailure;

    /** Says that a run's outcome is stored, so that the orchestrator need not keep it for Landed. */
    default void release(String handle) throws LaunchFailure {}

    /** For {@code doctor}: tries what it can without starting anything. Throws if no start could work, and returns warnings. */
    default List<String> check(Job job) throws LaunchFailure {
        return List.of();
    }

    @Override
    void close();
}
