package dev.landed.snowflake;

/** What tells us that a table has new data. */
public enum Signal {
    /** A dynamic table's {@code data_timestamp}. */
    REFRESH,
    /** {@code SYSTEM$LAST_CHANGE_COMMIT_TIME}, for plain tables and views. */
    COMMIT
}
