package dev.landed.replay;

import java.time.Instant;

/**
 * A refresh that succeeded.
 *
 * @param landedAt when it ended, and so could be seen
 * @param wrote whether it rebuilt the table, or inserted or deleted rows
 */
record PastRefresh(Instant dataTimestamp, Instant landedAt, boolean wrote) {}
