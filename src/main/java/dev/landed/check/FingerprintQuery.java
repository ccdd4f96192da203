package dev.landed.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Spelling;
import dev.landed.snowflake.Account;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.SqlText;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TimeType;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/**
 * The one statement that gives the count and the hash of a table's rows in each of some intervals.
 *
 * @param intervals oldest first, each starting where the last ends
 * @param zone the trigger's, in which a DATE counts as its midnight
 */
public record FingerprintQuery(
        TableName table, LateRows late, TimeType type, ZoneId zone, List<Interval> intervals, Instant asOf) {
    private static final String SECOND = SqlText.name("landed_second");
    private static final List<String> COLUMNS = List.of("interval_start", "row_count", "row_hash");

    /** Looks up the column's type, or says what is wrong with the column. */
    public static FingerprintQuery of(
            Map<String, String> columns, TableName table, Subject subject, List<Interval> intervals, Instant asOf)
            throws ReadFailure {
        LateRows late = requireNonNull(subject.trigger().quality().lateRows());
        String column = late.columnOf(table);
        String name = Identifiers.canonical(column);
        String typeName = columns.get(column);
        if (typeName == null) {
            throw wrong(table + " has no column " + name + "."
                    + Spelling.nearest(column, columns.keySet())
                            .map(nearest -> " Did you mean " + Identifiers.canonical(nearest) + "?")
                            .orElse("")
                    + " Correct late-rows.column, or give the table a time-column.");
        }
        TimeType type = TimeType.named(typeName)
                .orElseThrow(() -> wrong("The column " + name + " of " + table + " is a " + typeName
                        + ", and late-rows needs a DATE or a TIMESTAMP."));
        if (type == TimeType.WALL_CLOCK && late.zone() == null) {
            throw wrong("The column " + name + " of " + table
                    + " is a TIMESTAMP_NTZ, which has no time zone. Name its zone in late-rows.timezone.");
        }
        // Several tables may share one list of columns to ignore.
        LateRows own = new LateRows(
                column,
                Map.of(),
                late.within(),
                late.every(),
                late.ignore().stream().filter(columns::containsKey).toList(),
                late.zone());
        return new FingerprintQuery(table, own, type, subject.trigger().time().zone(), intervals, asOf);
    }

    /** The filter is on the bare column, so that Snowflake can prune. MOD is exact, where a division would round. */
    public String sql() {
        long[] bounds = bounds();
        StringBuilder cases = new StringBuilder();
        for (int from = 0, to = 1; from < intervals.size(); from = to++) {
            long length = bounds[to] - bounds[from];
            while (to < intervals.size() && bounds[to + 1] - bounds[to] == length) {
                to++;
            }
            if (length > 0) {
                cases.append(" WHEN ")
                        .append(SECOND)
                        .append(" < ")
                        .append(bounds[to])
                        .append(" THEN ")
                        .append(
                                to - from == 1
                                        ? bounds[from]
                                        : "%1$s - MOD(%1$s - %2$s, %3$s)".formatted(SECOND, bounds[from], length));
            }
        }
        String column = SqlText.name(late.column());
        return """
    SELECT CASE%s END AS interval_start, COUNT(*) AS row_count, HASH_AGG(* EXCLUDE (%s)) AS row_hash
    FROM (SELECT *, DATE_PART(EPOCH_SECOND, %s) AS %s FROM %s WHERE %s >= %s AND %s < %s) AS timed
    GROUP BY 1""".formatted(
                        cases.isEmpty() ? " WHEN FALSE THEN 0" : cases,
                        Stream.concat(Stream.of(SECOND), late.ignore().stream().map(SqlText::name))
                                .collect(joining(", ")),
                        column,
                        SECOND,
                        SqlText.at(table, asOf),
                        column,
                        literal(bounds[0]),
                        column,
                        literal(bounds[intervals.size()]));
    }

    /** By each interval's end. One with no rows has no row in the reply. */
    Map<Instant, Intervals.Fingerprint> ask(Account account, String subject, CompletionStage<?> unwanted)
            throws ReadFailure {
        Map<Long, Intervals.Fingerprint> byStart = new HashMap<>();
        for (List<Long> row : account.numbers(sql(), COLUMNS, subject, unwanted)) {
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
                            new Intervals.Fingerprint(0, "0")));
        }
        if (!byStart.isEmpty()) {
            throw wrong("Snowflake put rows of " + table + " in an interval that was not asked for.");
        }
        return found;
    }

    /** Where the intervals meet, in the column's own seconds. In an hour that a clock shows twice, they must not go back. */
    private long[] bounds() {
        long[] bounds = new long[intervals.size() + 1];
        for (int i = 0; i < bounds.length; i++) {
            Instant time =
                    i == 0 ? intervals.get(0).start() : intervals.get(i - 1).end();
            long second = switch (type) {
                case INSTANT -> time.getEpochSecond();
                case WALL_CLOCK ->
                    LocalDateTime.ofInstant(time, requireNonNull(late.zone())).toEpochSecond(ZoneOffset.UTC);
                case DATE ->
                    LocalDate.ofInstant(time.minusMillis(1), zone)
                            .plusDays(1)
                            .atStartOfDay()
                            .toEpochSecond(ZoneOffset.UTC);
            };
            bounds[i] = i == 0 ? second : Math.max(second, bounds[i - 1]);
        }
        return bounds;
    }

    private String literal(long second) {
        return switch (type) {
            case INSTANT -> SqlText.time(Instant.ofEpochSecond(second));
            case WALL_CLOCK -> "TO_TIMESTAMP_NTZ(" + second * 1_000 + ", 3)";
            case DATE -> "DATE '" + LocalDate.ofInstant(Instant.ofEpochSecond(second), ZoneOffset.UTC) + "'";
        };
    }

    private static ReadFailure wrong(String message) {
        return new ReadFailure(ReadFailure.Kind.STATEMENT, message);
    }
}
