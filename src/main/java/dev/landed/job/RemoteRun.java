package dev.landed.job;

/**
 * An attempt as its orchestrator shows it.
 *
 * @param handle what the orchestrator calls it, and all that is needed to follow or cancel it
 * @param state the orchestrator's own word, such as {@code queued}
 * @param url its page in the orchestrator, or empty
 * @param message the orchestrator's explanation, without secrets, or empty
 */
public record RemoteRun(String handle, Phase phase, String state, String url, String message) {

    public enum Phase {
        /** It has not ended. So is any state that we do not know. */
        ACTIVE,
        /** It has not ended, and will not until someone acts, as when its DAG is paused. The message says how. */
        BLOCKED,
        /** The orchestrator shows other runs, but fails when asked for this one. The message says how. */
        UNREADABLE,
        SUCCEEDED,
        /** It succeeded with some work skipped. That may be its design, or how the orchestrator stopped it. */
        SUCCEEDED_WITH_SKIPS,
        FAILED,
        CANCELLED
    }

    public RemoteRun as(Phase actual, String why) {
        return new RemoteRun(handle, actual, state, url, why);
    }

    public RunState runState() {
        return switch (phase) {
            case ACTIVE, BLOCKED, UNREADABLE -> RunState.RUNNING;
            case SUCCEEDED, SUCCEEDED_WITH_SKIPS -> RunState.SUCCEEDED;
            case FAILED -> RunState.FAILED;
            case CANCELLED -> RunState.CANCELLED;
        };
    }

    /** Whether it is called a success only because the stop that Landed asked for skipped the rest of its work. */
    boolean cutShort(RunAttempt attempt) {
        return phase == Phase.SUCCEEDED_WITH_SKIPS && attempt.stop() != null;
    }

    public RunAttempt.Remarks remarks() {
        return new RunAttempt.Remarks(state, url, message, phase == Phase.BLOCKED || phase == Phase.UNREADABLE);
    }
}
