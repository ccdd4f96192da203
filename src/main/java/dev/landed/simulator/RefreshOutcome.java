package dev.landed.simulator;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one refresh goes: {@code Outcome.inserted(5).at(dataTimestamp).taking(fiveMinutes)}.
 *
 * @param state the history's STATE; only SUCCEEDED changes the table
 * @param action the history's REFRESH_ACTION
 * @param dataTimestamp null for the moment that the refresh starts
 */
public record RefreshOutcome(
        String state,
        String action,
        long insertedRows,
        long deletedRows,
        @Nullable Instant dataTimestamp,
        Duration takes) {
    private static final List<String> STATES =
            List.of("SUCCEEDED", "FAILED", "CANCELLED", "UPSTREAM_FAILED", "SKIPPED");
    private static final List<String> ACTIONS =
            List.of("NO_DATA", "INCREMENTAL", "FULL", "REINITIALIZE", "CUSTOM_INCREMENTAL");
    private static final RefreshOutcome NO_DATA = changed(0, 0).withAction("NO_DATA");

    public RefreshOutcome {
        if (!STATES.contains(state)) {
            throw new IllegalArgumentException("a refresh's state is one of " + STATES + ", not " + state);
        }
        if (!ACTIONS.contains(action)) {
            throw new IllegalArgumentException("a refresh's action is one of " + ACTIONS + ", not " + action);
        }
    }

    public static RefreshOutcome changed(long insertedRows, long deletedRows) {
        return new RefreshOutcome("SUCCEEDED", "INCREMENTAL", insertedRows, deletedRows, null, Duration.ZERO);
    }

    public static RefreshOutcome inserted(long rows) {
        return changed(rows, 0);
    }

    /** A change that leaves SHOW's {@code rows} and {@code bytes} as they were. */
    public static RefreshOutcome updated(long rows) {
        return changed(rows, rows);
    }

    public static RefreshOutcome noData() {
        return NO_DATA;
    }

    public static RefreshOutcome failed() {
        return changed(0, 0).withState("FAILED");
    }

    public RefreshOutcome withState(String state) {
        return new RefreshOutcome(state, action, insertedRows, deletedRows, dataTimestamp, takes);
    }

    public RefreshOutcome withAction(String action) {
        return new RefreshOutcome(state, action, insertedRows, deletedRows, dataTimestamp, takes);
    }

    /** Sets the data timestamp to the nanosecond. It may be earlier than the table's, as after a failover. */
    public RefreshOutcome at(Instant dataTimestamp) {
        return new RefreshOutcome(state, action, insertedRows, deletedRows, dataTimestamp, takes);
    }

    /** The refresh is EXECUTING for this long, and commits then. */
    public RefreshOutcome taking(Duration takes) {
        return new RefreshOutcome(state, action, insertedRows, deletedRows, dataTimestamp, takes);
    }

    boolean succeeded() {
        return state.equals("SUCCEEDED");
    }

    boolean isNoData() {
        return action.equals("NO_DATA");
    }
}
