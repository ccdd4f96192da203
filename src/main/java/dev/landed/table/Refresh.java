package dev.landed.table;

import java.time.Instant;

/**
 * A SUCCEEDED row of a table's refresh history.
 *
 * @param wrote whether it rebuilt the table, or inserted or deleted rows
 */
public record Refresh(Instant dataTimestamp, boolean wrote) {}
