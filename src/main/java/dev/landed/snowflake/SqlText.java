package dev.landed.snowflake;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Names and values as SQL. They are literals because SHOW and the table functions may not take bind variables. */
public final class SqlText {
    private SqlText() {}

    /** A backslash is an escape inside Snowflake's strings. */
    public static String text(String value) {
        return "'" + value.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    public static String name(String... parts) {
        return Stream.of(parts).map(Identifiers::quoted).collect(joining("."));
    }

    public static String name(TableName table) {
        return name(table.database(), table.schema(), table.table());
    }

    /** A number, unlike a string, means the same whatever the session's time zone and input format. */
    public static String time(Instant time) {
        return "TO_TIMESTAMP_LTZ(" + time.toEpochMilli() + ", 3)";
    }

    /** A call of a table function. It goes through the table's own database, since it may see no further. */
    static String tableFunction(String database, String function, List<String> arguments) {
        return "TABLE(%s.INFORMATION_SCHEMA.%s(%s))".formatted(name(database), function, String.join(", ", arguments));
    }

    /** A table as Time Travel shows it at a time. */
    public static String at(TableName table, Instant time) {
        return name(table) + " AT(TIMESTAMP => " + time(time) + ")";
    }
}
