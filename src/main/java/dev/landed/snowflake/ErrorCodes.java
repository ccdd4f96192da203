package dev.landed.snowflake;

import java.util.Set;

/** Snowflake's and the driver's error codes, by what they mean to us. Texts vary, and SQL states mislead. */
final class ErrorCodes {
    /** The driver renews a session's token by itself, but after these it never logs in again. */
    static final Set<Integer> SESSION_ENDED = Set.of(390104, 390110, 390111, 390112, 390113, 390114, 390115, 390318);

    /** The object does not exist or the role may not see it; Snowflake does not say which. */
    static final Set<Integer> NOT_VISIBLE = Set.of(2003, 2043);

    /** A table function's name is invalid too when its database is not visible. */
    static final Set<Integer> DATABASE_NOT_VISIBLE = Set.of(2003, 2004, 2043);

    static final Set<Integer> NO_WAREHOUSE = Set.of(606, 608);

    /** The statement was cancelled for time, by Snowflake or by the driver. */
    static final Set<Integer> CANCELLED = Set.of(604, 630, 200005);

    /** Internal errors, a statement timeout, too much data for the information schema, and the network. */
    static final Set<Integer> TEMPORARY = Set.of(603, 630, 90030, 200001, 200015);

    /** The account lacks a function, whichever table it is called for. */
    static final Set<Integer> UNKNOWN_FUNCTION = Set.of(2140, 2141);

    /**
     * Errors whose text holds names and SQL, and no row: a missing or changed object, column, function, warehouse or grant,
     * and history that is gone. The codes of compilation as a whole would not do, as some repeat another refresh's error.
     */
    static final Set<Integer> NAME_OBJECTS_ALONE = Set.of(
            606, 608, 707, 904, 1003, 2003, 2004, 2037, 2043, 2057, 2140, 2141, 2725, 2741, 2766, 2841, 3001, 90073,
            91930);

    static final int NOT_INITIALIZED = 2741;
    static final int NO_TIME_TRAVEL = 707;
    static final int UNKNOWN_COLUMN = 904;
    static final int SYNTAX = 1003;
    static final int BROKEN_VIEW = 2037;
    static final int INSUFFICIENT_PRIVILEGES = 3001;
    static final int QUOTA_USED_UP = 90073;
    static final int DRIVER_INTERNAL = 200001;
    static final int NETWORK = 200015;
    static final int KEY_REFUSED = 390144;
    static final int ROLE_NOT_PERMITTED = 390186;
    static final int ROLE_NOT_GRANTED = 390189;
    static final int TOKEN_REFUSED = 394400;

    private ErrorCodes() {}

    /** Snowflake's errors of compilation have the codes from 000900 to 002999. */
    static boolean ofCompilation(int code) {
        return code >= 900 && code < 3000;
    }

    /** Its errors about the values that a query meets have the codes from 100000 to 199999. */
    static boolean ofValues(int code) {
        return code >= 100_000 && code < 200_000;
    }
}
