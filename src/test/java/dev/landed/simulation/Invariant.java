package dev.landed.simulation;

import com.google.errorprone.annotations.FormatMethod;

/** The promises, by name. */
enum Invariant {
    /** An event names what the last read showed, which Snowflake had committed. */
    NEVER_EARLY,
    /** A cursor moves only with its event, nothing counts as delivered before it arrives, and the newest state is told. */
    NEVER_LOST,
    /** A state has one id, an id has one state, and no state is announced twice in a row. */
    ONE_STATE_ONE_ID,
    /** Every attempt sends the stored bytes. */
    SAME_BYTES,
    /** A subject's events go one at a time, and arrive in order. */
    IN_ORDER,
    /** While a subject waits for a subscriber that is up, no other is sent to it twice. */
    NO_SUBJECT_STARVES,
    /** An attempt exists at most once in its orchestrator, and a run gets another only after a failure or a retry. */
    ONE_START,
    /** A job has no more attempts active than its concurrency, nor two for one subject. Those that are lost aside. */
    NO_OVERLAP,
    /** Subjects take turns at a job's slots, and in the end each job has run for the newest event, or for all. */
    NO_JOB_STARVES,
    /** A rule makes no event unless each blocking check counted no failure at the event's as_of. */
    CHECKED_FIRST,
    /**
     * Each interval gets one event, once the data has reached its end and the window is open, or is known to be unchanged.
     * They join with no gap and no overlap, and each is shown as owed or failed until its own run has succeeded.
     */
    NO_INTERVAL_SKIPPED,
    /**
     * With late-rows, what a job last wrote for a day holds every change that came within the look-back, and no day runs again
     * without a change.
     */
    FINAL_DATA,
    /** Each missed deadline opens one alert, also while Snowflake is down, and no other does. It closes when it is served. */
    IN_TIME_OR_TOLD,
    /** Every problem that outlasts its delay has an alert, each alert closes once, and a recovery follows only a real success. */
    TOLD_AND_TRULY,
    /** Every subject has a state, and one whose read failed does not look quiet. */
    NEVER_SILENT,
    /** No warehouse is used unless one is named, and rounds of history keep their distance. */
    NO_WAREHOUSE;

    @FormatMethod
    void check(boolean holds, String format, Object... details) {
        if (!holds) {
            throw new AssertionError(this + ": " + format.formatted(details));
        }
    }
}
