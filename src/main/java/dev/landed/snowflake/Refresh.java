package dev.landed.snowflake;

import java.time.Instant;

/**
 * A SUCCEEDED row of a table's refresh history.
 *
 * @param wrote whether it rebuilt the table, or inserted or deleted rows
 */
public record Refresh(Instant dataTimestamp, boolean wrote) {
    /** One row that stands for both: the later one's time, and whether either wrote. */
    public Refresh and(Refresh other) {
        return new Refresh(
                dataTimestamp.isAfter(other.dataTimestamp) ? dataTimestamp : other.dataTimestamp, wrote || other.wrote);
    }
}
