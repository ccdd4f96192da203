package dev.landed.simulator;

import java.time.Instant;

/** A successful refresh of the table with that canonical name, which statements see from {@code at} on. */
public record Commit(String table, Instant at, Instant dataTimestamp, String action) {}
