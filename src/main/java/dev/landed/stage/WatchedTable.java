package dev.landed.stage;

import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;

/** A table under one signal. */
public record WatchedTable(TableName table, Signal signal) {}
