package dev.landed.snowflake;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dynamic table's place in its pipeline, and what keeps it from refreshing.
 *
 * @param inputs the dynamic tables that it reads
 * @param pulledBy if its lag is DOWNSTREAM, the visible tables that read it: it refreshes only when one of them does
 * @param suspension null unless it is suspended
 * @param failure null unless a refresh has failed since its last success
 */
public record PipelineTable(
        TableName name,
        List<Upstream> inputs,
        boolean lagIsDownstream,
        List<TableName> pulledBy,
        boolean schedulerDisabled,
        @Nullable Instant dataTimestamp,
        @Nullable Suspension suspension,
        @Nullable Failure failure) {

    /** A replica is read-only, and gets its data by replication. Snowflake shows it as suspended. */
    public boolean replica() {
        return suspension != null && suspension.reason().endsWith("_REPLICA");
    }

    /** Whether it refreshes together with its inputs and its readers, so that trouble can spread through it. */
    public boolean coupled() {
        return !schedulerDisabled && !replica();
    }

    /** Across a refresh boundary a failure does not spread: the table below goes on refreshing from stale input. */
    public record Upstream(TableName name, boolean acrossBoundary) {}

    /** A suspension, with Snowflake's reason code, such as SUSPENDED_DUE_TO_ERRORS, or an empty one. */
    public record Suspension(String reason, @Nullable Instant since) {
        /** Whether the reason lies in this table, and not in one upstream. */
        public boolean own() {
            return !reason.startsWith("UPSTREAM_");
        }
    }

    /**
     * The newest refresh that failed or was cancelled.
     *
     * @param own whether the refresh itself failed, and not that of an input
     * @param since the data timestamp of the first in this run of own failures, or of upstream ones
     * @param message Snowflake's text, or our own sentence where {@link ErrorText} leaves that out
     */
    public record Failure(
            boolean own,
            Instant since,
            String state,
            String code,
            @Nullable String message,
            @Nullable String queryId) {}
}
