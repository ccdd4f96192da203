package dev.landed.simulator;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An error as Snowflake words it. */
final class SnowflakeError extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int code;
    final @Nullable String sqlState;

    SnowflakeError(int code, @Nullable String sqlState, String message) {
        super(message, null, false, false);
        this.code = code;
        this.sqlState = sqlState;
    }

    /** The error of that code, with its usual state and text where those are known. */
    static SnowflakeError of(int code) {
        return switch (code) {
            case 604 -> new SnowflakeError(code, "57014", "SQL execution canceled");
            case 606 ->
                new SnowflakeError(
                        code,
                        "57P03",
                        "No active warehouse selected in the current session.  Select an active warehouse with the 'use warehouse' command.");
            case 630 -> timeout(60);
            case 2003 -> missing("Object", "UNKNOWN");
            case 2043 -> compilation(code, "02000", "Object does not exist, or operation cannot be performed.");
            case 3001 ->
                new SnowflakeError(
                        code, "42501", "SQL access control error:\nInsufficient privileges to operate on the object.");
            case 90030 ->
                new SnowflakeError(
                        code,
                        "22000",
                        "Information schema query returned too much data.  Please repeat query with more selective predicates.");
            case 90073 ->
                new SnowflakeError(
                        code,
                        "22000",
                        "Warehouse 'XS' cannot be resumed because resource monitor 'MONTHLY' has exceeded its quota.");
            case 90105 ->
                new SnowflakeError(
                        code,
                        "22000",
                        "Cannot perform operation. This session does not have a current database. Call 'USE DATABASE', or use a qualified name.");
            case 90153 ->
                new SnowflakeError(
                        code,
                        "22000",
                        "The result set size exceeded the max number of rows(10000) supported for SHOW statements. Use LIMIT option to limit result set to a smaller number.");
            case 390100 -> new SnowflakeError(code, null, "Incorrect username or password was specified.");
            case 390111 ->
                new SnowflakeError(code, null, "Session no longer exists.  New login required to access the service.");
            case 390112 -> new SnowflakeError(code, null, "Your session has expired. Please login again.");
            case 390114 ->
                new SnowflakeError(code, null, "Authentication token has expired.  The user must authenticate again.");
            case 390144 -> new SnowflakeError(code, null, "JWT token is invalid. [" + UUID.randomUUID() + "]");
            case 390189 ->
                new SnowflakeError(
                        code, null, "Role specified in the connect string does not exist or not authorized.");
            case 394400 -> new SnowflakeError(code, null, "Programmatic access token is invalid.");
            default -> new SnowflakeError(code, "XX000", "Simulated error " + code + ".");
        };
    }

    static SnowflakeError timeout(int seconds) {
        return new SnowflakeError(
                630,
                "57014",
                "Statement reached its statement or warehouse timeout of " + seconds + " second(s) and was canceled.");
    }

    static SnowflakeError compilation(int code, String sqlState, String detail) {
        return new SnowflakeError(code, sqlState, "SQL compilation error:\n" + detail);
    }

    static SnowflakeError missing(String noun, Object name) {
        return compilation(
                2003,
                noun.equals("Object") ? "42S02" : "02000",
                noun + " '" + name + "' does not exist or not authorized.");
    }

    static SnowflakeError unsupported(String feature) {
        return new SnowflakeError(2, "0A000", "Unsupported feature '" + feature + "'.");
    }

    static SnowflakeError invalidValue(String detail) {
        return compilation(1008, "22023", detail);
    }
}
