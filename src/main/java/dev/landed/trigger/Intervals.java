package dev.landed.trigger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.landed.base.Refusal;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The record of each subject's intervals. It outlives their events. */
public final class Intervals {
    /** The most that one request, or one look for late rows, may cover. */
    public static final int MOST = 10_000;

    private final Handle handle;

    /**
     * An interval that has been dealt with.
     *
     * @param event the id of its newest event, or null if it needed none
     * @param rows its rows at that event, with {@code late-rows}
     * @param previousRows how many it had before it was last restated, or null if it never was
     */
    public record Entry(
            String subject,
            Interval interval,
            @Nullable String event,
            boolean checksSkipped,
            @Nullable Fingerprint rows,
            @Nullable Long previousRows) {

        /** How many rows it had at its newest event, if they were counted. */
        public @Nullable Long countNow() {
            return rows == null || rows.equals(Fingerprint.UNKNOWN) ? null : rows.count();
        }

        /** How many it had before it was last restated, if they were counted. */
        public @Nullable Long countBefore() {
            return previousRows == null || previousRows == Fingerprint.UNKNOWN.count() ? null : previousRows;
        }
    }

    /** Stands for the rows of an interval. The hash stays in the store. */
    public record Fingerprint(long count, String hash) {
        public static final Fingerprint NO_ROWS = new Fingerprint(0, "0");

        /** Of an event that was made without a look at the rows. It equals no other, so the interval is restated. */
        public static final Fingerprint UNKNOWN = new Fingerprint(-1, "unknown");
    }

    public Intervals(Tx tx) {
        handle = tx.handle();
    }

    /** Those that end after one time and no later than another, oldest first. */
    public List<Entry> between(String subject, Instant after, Instant through) {
        return Sql.query(
                handle,
                "SELECT * FROM intervals WHERE subject = ? AND ends_at > ? AND ends_at <= ? ORDER BY ends_at",
                Sql.row(subject, after.toEpochMilli(), through.toEpochMilli()),
                Intervals::entry);
    }

    public Optional<Entry> endingAt(String subject, Instant end) {
        return between(subject, end.minusMillis(1), end).stream().findFirst();
    }

    /** The newest of those that end after a time and have been restated, newest first. */
    public List<Entry> restated(String subject, Instant after, int limit) {
        return Sql.query(
                handle,
                "SELECT * FROM intervals WHERE subject = ? AND ends_at > ? AND previous_rows IS NOT NULL ORDER BY ends_at DESC LIMIT ?",
                Sql.row(subject, after.toEpochMilli(), limit),
                Intervals::entry);
    }

    /** Where the newest so many on record that end by a time start, if there are so many. */
    public Optional<Instant> startOfNewest(String subject, Instant through, int count) {
        return Sql.query(
                        handle,
                        "SELECT * FROM intervals WHERE subject = ? AND ends_at <= ? ORDER BY ends_at DESC LIMIT 1 OFFSET ?",
                        Sql.row(subject, through.toEpochMilli(), count - 1),
                        row -> Sql.time(row, "starts_at"))
                .stream()
                .findFirst();
    }

    /** Where the oldest on record starts. */
    public Optional<Instant> start(String subject) {
        return Sql.query(
                        handle,
                        "SELECT * FROM intervals WHERE subject = ? ORDER BY ends_at LIMIT 1",
                        Sql.row(subject),
                        row -> Sql.time(row, "starts_at"))
                .stream()
                .findFirst();
    }

    /**
     * Every interval that ends after one time and no later than another, oldest first. Those on record keep their bounds,
     * whatever edits followed, and the present cutoff fills the time around them.
     */
    public Stream<Interval> all(String subject, Cutoff cutoff, Instant after, Instant through) {
        String sql = """
    SELECT * FROM intervals WHERE subject = ? AND ends_at >= coalesce((SELECT max(ends_at) FROM intervals WHERE subject = ? AND ends_at <= ?), 0)
        AND ends_at <= coalesce((SELECT min(ends_at) FROM intervals WHERE subject = ? AND ends_at >= ?), ?)
    """;
        NavigableMap<Instant, Interval> known = new TreeMap<>();
        Sql.query(
                        handle,
                        sql,
                        Sql.row(
                                subject,
                                subject,
                                after.toEpochMilli(),
                                subject,
                                through.toEpochMilli(),
                                through.toEpochMilli()),
                        Intervals::entry)
                .forEach(entry -> known.put(entry.interval().start(), entry.interval()));
        Function<Instant, Interval> startingAt = start -> requireNonNullElseGet(
                known.get(start),
                () -> new Interval(
                        start,
                        Collections.min(List.of(
                                cutoff.after(start), requireNonNullElse(known.higherKey(start), Instant.MAX)))));
        Interval before = Optional.ofNullable(known.floorEntry(after))
                .map(Map.Entry::getValue)
                .orElse(null);
        Instant first = before == null
                ? cutoff.atOrBefore(after)
                : before.end().isAfter(after)
                        ? before.start()
                        : Collections.max(List.of(before.end(), cutoff.atOrBefore(after)));
        return Stream.iterate(
                startingAt.apply(first),
                interval -> !interval.end().isAfter(through),
                interval -> startingAt.apply(interval.end()));
    }

    /** Those of {@link #all} that start in a range, and have ended by a time. */
    public List<Interval> inRange(String subject, Cutoff cutoff, Instant first, Instant last, Instant endedBy) {
        List<Interval> intervals = first.isAfter(endedBy)
                ? List.of()
                : all(
                                subject,
                                cutoff,
                                first,
                                last.isBefore(endedBy)
                                        ? Collections.min(List.of(endedBy, endOfTheOneAt(subject, cutoff, last)))
                                        : endedBy)
                        .filter(interval -> !interval.start().isBefore(first))
                        .takeWhile(interval -> !interval.start().isAfter(last))
                        .limit(MOST + 1)
                        .toList();
        if (intervals.size() > MOST) {
            throw Refusal.invalid("That range has more than 10,000 intervals of " + subject + ". Take it in parts.");
        }
        return intervals;
    }

    /** No earlier than the end of the interval that holds this time. */
    private Instant endOfTheOneAt(String subject, Cutoff cutoff, Instant time) {
        return Sql.query(
                        handle,
                        "SELECT * FROM intervals WHERE subject = ? AND ends_at > ? ORDER BY ends_at LIMIT 1",
                        Sql.row(subject, time.toEpochMilli()),
                        row -> Sql.time(row, "ends_at"))
                .stream()
                .reduce(cutoff.after(time), BinaryOperator.maxBy(Comparator.naturalOrder()));
    }

    /** An interval keeps its start, and that it was restated. */
    public void save(Collection<Entry> entries) {
        Sql.batch(handle, """
    INSERT INTO intervals (subject, ends_at, starts_at, event_id, checks_skipped, fingerprint, row_count, previous_rows)
    VALUES (?, ?, ?, ?, ?, ?, CAST(? AS BIGINT), CAST(? AS BIGINT))
    ON CONFLICT (subject, ends_at) DO UPDATE SET event_id = excluded.event_id, checks_skipped = excluded.checks_skipped,
        fingerprint = excluded.fingerprint, row_count = excluded.row_count,
        previous_rows = coalesce(excluded.previous_rows, intervals.previous_rows)
    """, entries, entry -> {
            Fingerprint rows = entry.rows();
            return Sql.row(
                    entry.subject(),
                    entry.interval().end().toEpochMilli(),
                    entry.interval().start().toEpochMilli(),
                    entry.event(),
                    entry.checksSkipped(),
                    rows == null ? null : rows.hash(),
                    rows == null ? null : rows.count(),
                    entry.previousRows());
        });
    }

    /** From the columns {@code starts_at} and {@code ends_at}, which may be NULL. */
    public static @Nullable Interval interval(ResultSet row) throws SQLException {
        Instant end = Sql.timeOrNull(row, "ends_at");
        return end == null ? null : new Interval(Sql.time(row, "starts_at"), end);
    }

    private static Entry entry(ResultSet row) throws SQLException {
        String hash = row.getString("fingerprint");
        return new Entry(
                row.getString("subject"),
                requireNonNull(interval(row)),
                row.getString("event_id"),
                row.getBoolean("checks_skipped"),
                hash == null ? null : new Fingerprint(row.getLong("row_count"), hash),
                Sql.longOrNull(row, "previous_rows"));
    }
}
