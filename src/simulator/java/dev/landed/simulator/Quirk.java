package dev.landed.simulator;

/** The other answer to a question that Snowflake's documentation leaves open. All are off at first. */
public enum Quirk {
    /** A NO_DATA refresh leaves SHOW's {@code data_timestamp} alone. */
    SHOW_IGNORES_NO_DATA,
    /** SHOW's {@code data_timestamp} moves as a refresh starts, and not as it commits. */
    SHOW_MOVES_AT_REFRESH_START,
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
    NANOSECOND_TIMESTAMPS,
    /** Every statement is first answered with "still running", and its result is fetched by a second request. */
    STILL_RUNNING_FIRST,
    /** A result comes in up to four parts, of which all but the first are gzip chunks to download. */
    RESULTS_IN_CHUNKS,
    /** A cancel is acknowledged, and the statement runs on. */
    CANCEL_IS_IGNORED,
    /** A table whose scheduler is disabled is SUSPENDED, not ACTIVE. */
    DISABLED_SCHEDULER_IS_SUSPENDED,
    /** {@code AT(TIMESTAMP)} finds a refresh's rows from its data timestamp on, not from its commit. */
    TIME_TRAVEL_FOLLOWS_DATA_TIMESTAMP,
    /** A refresh that failed because of an input has the state FAILED, not UPSTREAM_FAILED. */
    UPSTREAM_STATE_IS_FAILED,
    /** Its code is UPSTREAM_FAILED, not UPSTREAM_FAILURE. */
    UPSTREAM_CODE_IS_UPSTREAM_FAILED,
    /** Its message does not name the input. */
    UPSTREAM_MESSAGE_IS_GENERIC,
    /** It has no message. */
    UPSTREAM_MESSAGE_IS_EMPTY,
    /** {@code ERROR_ONLY} leaves it out. */
    ERROR_ONLY_OMITS_UPSTREAM,
    /** A refresh that never ran, being skipped or having a failed input, has no query id. */
    UNRUN_REFRESH_HAS_NO_QUERY_ID,
    /** The kind of an input is {@code DYNAMIC TABLE}, not {@code DYNAMIC_TABLE}. */
    INPUT_KIND_HAS_A_SPACE,
    /** The graph has a row of names alone for a table that is not granted, in place of no row. */
    GRAPH_NAMES_UNGRANTED_TABLES
}
