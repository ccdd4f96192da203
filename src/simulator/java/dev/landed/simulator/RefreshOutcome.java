package dev.landed.simulator;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one refresh goes: {@code RefreshOutcome.inserted(5).at(dataTimestamp).taking(fiveMinutes)}.
 *
 * @param state the history's STATE; only SUCCEEDED changes the table
 * @param action the history's REFRESH_ACTION
 * @param dataTimestamp null for the moment that the refresh starts
 * @param rows the table's contents afterwards, or null to leave them
 */
public record RefreshOutcome(
        String state,
        String action,
        long insertedRows,
        long deletedRows,
        @Nullable Instant dataTimestamp,
        Duration takes,
        @Nullable Rows rows) {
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
        return new RefreshOutcome("SUCCEEDED", "INCREMENTAL", insertedRows, deletedRows, null, Duration.ZERO, null);
    }

    /** A refresh after which the table holds just these rows. */
    public static RefreshOutcome holding(Rows rows) {
        return new RefreshOutcome("SUCCEEDED", "FULL", rows.count(), 0, null, Duration.ZERO, rows);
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
        return new RefreshOutcome(state, action, insertedRows, deletedRows, dataTimestamp, takes, rows);
    }

    public RefreshOutcome withAction(String action) {
        return new RefreshOutcome(state, action, insertedRows, deletedRows, dataTimestamp, takes, rows);
    }

    /** Sets the data timestamp to the nanosecond. It may be earlier than the table's, as after a failover. */
    public RefreshOutcome at(Instant dataTimestamp) {
        return new RefreshOutcome(state, action, insertedRows, deletedRows, dataTimestamp, takes, rows);
    }

    /** The refresh is EXECUTING for this long, and commits then. */
    public RefreshOutcome taking(Duration takes) {
        return new RefreshOutcome(state, action, insertedRows, deletedRows, dataTimestamp, takes, rows);
    }

    boolean succeeded() {
        return state.equals("SUCCEEDED");
    }

    boolean isNoData() {
        return action.equals("NO_DATA");
    }
}
