package dev.landed.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Spelling;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.SqlText;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TimeType;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The one statement that gives the count and the hash of a table's rows in each of some intervals.
 *
 * @param zone the one in which the column's values are read, unless they are instants
 * @param ignored columns that the table has
 * @param intervals oldest first, each starting where the last ends
 */
public record FingerprintQuery(
        TableName table,
        String column,
        TimeType type,
        ZoneId zone,
        List<String> ignored,
        List<Interval> intervals,
        Instant asOf) {
    private static final String SECOND = SqlText.name("landed_second");
    static final List<String> COLUMNS = List.of("landed_interval", "landed_count", "landed_hash");
    private static final Set<String> UNHASHABLE = Set.of("GEOGRAPHY", "GEOMETRY");

    /** Fits the statement to a table, given the type of each of its columns, or says why the table cannot be looked at. */
    public static FingerprintQuery of(
            Map<String, String> columns, TableName table, Trigger trigger, List<Interval> intervals, Instant asOf)
            throws ReadFailure {
        LateRows late = requireNonNull(trigger.quality().lateRows());
        String column = late.columnOf(table);
        if (!columns.containsKey(column)) {
            throw wrong(table + " has no column " + Identifiers.canonical(column) + "."
                    + Spelling.nearest(column, columns.keySet())
                            .map(nearest -> " Did you mean " + Identifiers.canonical(nearest) + "?")
                            .orElse("")
                    + (late.ownColumns().containsKey(table)
                            ? " Correct its time-column."
                            : trigger.perTable()
                                    ? " Correct late-rows.column, or put the table in exclude."
                                    : " Correct late-rows.column, or give the table a time-column."));
        }
        TimeType type = TimeType.named(columns.get(column))
                .orElseThrow(() ->
                        wrong(described(columns, column, table) + ", and late-rows needs a DATE or a TIMESTAMP."));
        ZoneId zone = type == TimeType.WALL_CLOCK ? late.zone() : trigger.time().zone();
        if (zone == null) {
            throw wrong(described(columns, column, table)
                    + ", which has no time zone. Name its zone in late-rows.timezone.");
        }
        for (String other : new TreeSet<>(columns.keySet())) {
            if (UNHASHABLE.contains(columns.get(other)) && !late.ignore().contains(other)) {
                throw wrong(described(columns, other, table)
                        + ", which Snowflake cannot hash. Add it to late-rows.ignore.");
            }
        }
        // Several tables share one list of columns to ignore.
        List<String> ignored =
                late.ignore().stream().filter(columns::containsKey).toList();
        return new FingerprintQuery(table, column, type, zone, ignored, intervals, asOf);
    }

    /** The statement. It filters on the bare column, so that Snowflake can prune. */
    public String sql() {
        long[] bounds = bounds();
        String time = SqlText.name(column);
        return """
            SELECT CASE %s END AS "landed_interval", COUNT(*) AS "landed_count", HASH_AGG(* EXCLUDE (%s)) AS "landed_hash"
            FROM (SELECT *, DATE_PART(EPOCH_SECOND, %s) AS %s FROM %s WHERE %s >= %s AND %s < %s) AS timed
            GROUP BY "landed_interval"
            """.formatted(
                        cases(bounds),
                        Stream.concat(Stream.of(SECOND), ignored.stream().map(SqlText::name))
                                .collect(joining(", ")),
                        type == TimeType.DATE ? time + "::TIMESTAMP_NTZ" : time,
                        SECOND,
                        SqlText.at(table, asOf),
                        time,
                        literal(bounds[0]),
                        time,
                        literal(bounds[intervals.size()]));
    }

    /** Gives a second the start of its interval, with one branch for each run of equal lengths. MOD is exact, where a division would round. */
    private static String cases(long[] bounds) {
        List<String> cases = new ArrayList<>();
        int from = 0;
        while (from < bounds.length - 1) {
            long length = bounds[from + 1] - bounds[from];
            int to = from + 1;
            while (to < bounds.length - 1 && bounds[to + 1] - bounds[to] == length) {
                to++;
            }
            // With a DATE and an hourly cutoff, most intervals have no length.
            if (length > 0 || cases.isEmpty()) {
                cases.add("WHEN " + SECOND + " < " + bounds[to] + " THEN "
                        + (to == from + 1 || length == 0
                                ? Long.toString(bounds[from])
                                : SECOND + " - MOD(" + SECOND + " - " + bounds[from] + ", " + length + ")"));
            }
            from = to;
        }
        return String.join(" ", cases);
    }

    /** The fingerprints by each interval's end, from the reply's {@link #COLUMNS}. An interval with no rows is not in the reply. */
    Map<Instant, Intervals.Fingerprint> read(List<List<Long>> reply) throws ReadFailure {
        Map<Long, Intervals.Fingerprint> byStart = new HashMap<>();
        for (List<Long> row : reply) {
            byStart.put(
                    row.get(0), new Intervals.Fingerprint(row.get(1), row.get(2).toString()));
        }
        long[] bounds = bounds();
        Map<Instant, Intervals.Fingerprint> found = new HashMap<>();
        for (int i = 0; i < intervals.size(); i++) {
            found.put(
                    intervals.get(i).end(),
                    requireNonNullElse(
                            bounds[i] == bounds[i + 1] ? null : byStart.remove(bounds[i]),
                            Intervals.Fingerprint.NO_ROWS));
        }
        if (!byStart.isEmpty()) {
            throw wrong("Snowflake put rows of " + table + " in an interval that was not asked for.");
        }
        return found;
    }

    /** Where the intervals meet, in the column's own seconds. A DATE counts as its midnight. */
    private long[] bounds() {
        long[] bounds = new long[intervals.size() + 1];
        for (int i = 0; i < bounds.length; i++) {
            Instant time =
                    i == 0 ? intervals.get(0).start() : intervals.get(i - 1).end();
            bounds[i] = switch (type) {
                case INSTANT -> time.getEpochSecond();
                case WALL_CLOCK -> wallClock(time).toEpochSecond(ZoneOffset.UTC);
                case DATE ->
                    wallClock(time)
                            .minusNanos(1)
                            .toLocalDate()
                            .plusDays(1)
                            .atStartOfDay()
                            .toEpochSecond(ZoneOffset.UTC);
            };
        }
        return bounds;
    }

    /** A time that the clock shows twice counts as the first, so the clock stands still while it repeats itself. */
    private LocalDateTime wallClock(Instant time) {
        ZonedDateTime local = time.atZone(zone);
        return local.equals(local.withEarlierOffsetAtOverlap())
                ? local.toLocalDateTime()
                : zone.getRules().getTransition(local.toLocalDateTime()).getDateTimeBefore();
    }

    private String literal(long second) {
        return switch (type) {
            case INSTANT -> SqlText.time(Instant.ofEpochSecond(second));
            case WALL_CLOCK -> "TO_TIMESTAMP_NTZ(" + second * 1_000 + ", 3)";
            case DATE -> "DATE '" + LocalDate.ofInstant(Instant.ofEpochSecond(second), ZoneOffset.UTC) + "'";
        };
    }

    private static String described(Map<String, String> columns, String column, TableName table) {
        return "The column " + Identifiers.canonical(column) + " of " + table + " has the type " + columns.get(column);
    }

    private static ReadFailure wrong(String message) {
        return new ReadFailure(ReadFailure.Kind.STATEMENT, message);
    }
}
