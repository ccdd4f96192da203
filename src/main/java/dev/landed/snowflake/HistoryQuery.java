package dev.landed.snowflake;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement's worth of refresh history: some tables of one database, after {@code start} and up to {@code end}.
 *
 * @param prefix what the qualified names of all the tables start with; it may be empty
 * @param end null for no end, since our clock need not agree with Snowflake's
 */
record HistoryQuery(
        Map<TableName, Instant> after,
        String prefix,
        Instant start,
        @Nullable Instant end) {
    /** Whether Snowflake's bounds are inclusive is not known, so the statement asks for a little more. */
    private static final Duration OVERLAP = Duration.ofMillis(1);

    private static final Duration SHORTEST_SPLIT = Duration.ofMillis(4);

    /** The first query for these tables. Its prefix ends with a dot, which is the documented form. */
    static HistoryQuery of(Map<TableName, Instant> after, Instant oldestKept) {
        String common = commonPrefix(after.keySet());
        return new HistoryQuery(
                after, common.substring(0, common.lastIndexOf('.') + 1), earliest(after, oldestKept), null);
    }

    /** There is no WHERE: it would apply after the limit, and hide that the result was cut. */
    String sql(int mostRows, boolean errorsOnly) {
        TableName first = after.keySet().iterator().next();
        List<String> arguments = new ArrayList<>();
        if (after.size() == 1 && canBeNamed(first)) {
            arguments.add("NAME => " + SqlText.text(first.toString()));
        } else if (!prefix.isEmpty()) {
            arguments.add("NAME_PREFIX => " + SqlText.text(prefix));
        }
        arguments.add("DATA_TIMESTAMP_START => " + SqlText.time(start.minus(OVERLAP)));
        if (end != null) {
            arguments.add("DATA_TIMESTAMP_END => " + SqlText.time(end.plus(OVERLAP)));
        }
        arguments.add("RESULT_LIMIT => " + mostRows);
        if (errorsOnly) {
            arguments.add("ERROR_ONLY => TRUE");
        }
        return "SELECT DATABASE_NAME, SCHEMA_NAME, NAME, STATE, DATA_TIMESTAMP, "
                + (errorsOnly ? "STATE_CODE, STATE_MESSAGE, QUERY_ID" : "REFRESH_END_TIME, REFRESH_ACTION, STATISTICS")
                + " FROM "
                + SqlText.tableFunction(first.database(), "DYNAMIC_TABLE_REFRESH_HISTORY", arguments);
    }

    /** Whether a row belongs to this query. After a split, each row belongs to one part only. */
    boolean claims(TableName table, Instant dataTimestamp) {
        Instant mark = after.get(table);
        return mark != null
                && dataTimestamp.isAfter(mark)
                && dataTimestamp.isAfter(start)
                && (end == null || !dataTimestamp.isAfter(end));
    }

    /**
     * Smaller queries that together cover this one, or none if it cannot be divided. Names come first: they leave out
     * the rows of tables that no one asked about.
     */
    List<HistoryQuery> parts(Instant newestSeen) {
        int length = commonPrefix(after.keySet()).length() + 1;
        Map<String, Map<TableName, Instant>> groups = new TreeMap<>();
        after.forEach((table, mark) -> {
            String name = plainPart(table);
            groups.computeIfAbsent(firstCharacters(name, length), key -> new HashMap<>())
                    .put(table, mark);
        });
        if (groups.size() > 1) {
            return groups.values().stream()
                    .map(group -> new HistoryQuery(group, commonPrefix(group.keySet()), earliest(group, start), end))
                    .toList();
        }
        Duration span = Duration.between(start, newestSeen);
        if (span.compareTo(SHORTEST_SPLIT) < 0) {
            return List.of();
        }
        Instant middle = start.plusMillis(span.toMillis() / 2);
        return List.of(new HistoryQuery(after, prefix, start, middle), new HistoryQuery(after, prefix, middle, end));
    }

    private static Instant earliest(Map<TableName, Instant> after, Instant floor) {
        Instant earliest = Collections.min(after.values());
        return earliest.isBefore(floor) ? floor : earliest;
    }

    private static String commonPrefix(Set<TableName> tables) {
        return commonPrefix(tables.stream().map(HistoryQuery::plainPart));
    }

    static String commonPrefix(Stream<String> names) {
        return names.reduce((a, b) ->
                        b.startsWith(a) ? a : a.substring(0, Arrays.mismatch(a.toCharArray(), b.toCharArray())))
                .orElse("");
    }

    /** The canonical name up to its first quote. How the function's filters treat quotes is not known. */
    static String plainPart(TableName table) {
        String name = table.toString();
        int quote = name.indexOf('"');
        return quote < 0 ? name : name.substring(0, quote);
    }

    static boolean canBeNamed(TableName table) {
        return plainPart(table).equals(table.toString());
    }

    static String firstCharacters(String name, int most) {
        return name.substring(0, Math.min(most, name.length()));
    }
}
