package dev.landed.simulator;

/** The other answer to a question that Snowflake's documentation leaves open. All are off at first. */
public enum Quirk {
    /** A NO_DATA refresh leaves SHOW's {@code data_timestamp} alone. */
    SHOW_IGNORES_NO_DATA,
    /** {@code LIMIT n FROM 'name'} includes that name. */
    SHOW_FROM_IS_INCLUSIVE,
    /** A NO_DATA refresh moves {@code SYSTEM$LAST_CHANGE_COMMIT_TIME}. */
    COMMIT_TOKEN_MOVES_ON_NO_DATA,
    /** The table functions neither need nor use a warehouse. */
    FUNCTIONS_NEED_NO_WAREHOUSE,
    /** The table functions cover the database that they are called in, not the account. */
    FUNCTIONS_SEE_ONE_DATABASE,
    /** The table functions take no bind variables. */
    FUNCTIONS_REFUSE_BINDS,
    /** {@code RESULT_LIMIT} keeps the last names in the alphabet, not the newest refreshes. */
    HISTORY_CUTS_BY_NAME,
    /** A refresh exactly at {@code DATA_TIMESTAMP_START} is left out. */
    HISTORY_EXCLUDES_START,
    /** A refresh exactly at {@code DATA_TIMESTAMP_END} is left out. */
    HISTORY_EXCLUDES_END,
    /** A start more than seven days ago is moved up to that limit, not refused. */
    HISTORY_CLAMPS_OLD_START,
    /** {@code QUALIFIED_NAME} and {@code NAME_PREFIX} put no quotes around unusual names. */
    QUALIFIED_NAME_IS_UNQUOTED,
    /** A table that is not suspended is RUNNING, not ACTIVE. */
    ACTIVE_IS_RUNNING,
    /** Timestamps have digits below the millisecond. */
    NANOSECOND_TIMESTAMPS
}
