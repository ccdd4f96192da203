package dev.landed.snowflake;

import dev.landed.base.time.Backoff;
import dev.landed.snowflake.PipelineTable.Failure;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads refresh history in as few statements as it can, and divides any whose result may have been cut. */
final class HistoryReader {
    /** Snowflake keeps seven days, and may refuse an older start. The margin allows for our clock. */
    static final Duration KEPT = Duration.ofDays(7).minusMinutes(5);

    private static final int ATTEMPTS = 3;
    private static final Backoff RETRY = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(2));

    private static final double ROW_FACTOR_STEP = 1.5;
    private static final double LARGEST_ROW_FACTOR = 20;

    private final Session session;
    private final InstantSource clock;
    private final int mostRows;

    /** By database, how many times more rows there are than its listed tables' lags suggest. */
    private final Map<String, Double> rowFactors = new ConcurrentHashMap<>();

    private record Request<T>(String lane, boolean errorsOnly, Row.Reader<HistoryRow<T>> reader) {}

    HistoryReader(Session session, InstantSource clock, int mostRows) {
        this.session = session;
        this.clock = clock;
        this.mostRows = mostRows;
    }

    /** Keeps no more than one statement's rows. A database whose plan did not fit gets smaller parts, until larger ones would fit again. */
    void read(HistoryRequest asked, Consumer<SucceededRefresh> sink) throws ReadFailure {
        for (Map.Entry<String, HistoryRequest> database : asked.byDatabase().entrySet()) {
            double factor = rowFactors.getOrDefault(database.getKey(), 1.0);
            int longest = run(
                    new Request<>("history", false, HistoryRow::success),
                    new HistoryPlan(mostRows / factor)
                            .of(database.getValue(), clock.instant().minus(KEPT)),
                    (table, row) -> sink.accept(row));
            if (longest >= mostRows) {
                rowFactors.put(database.getKey(), Math.min(LARGEST_ROW_FACTOR, factor * ROW_FACTOR_STEP));
            } else if (longest * ROW_FACTOR_STEP <= HistoryPlan.SHARE_OF_ROW_LIMIT * mostRows) {
                rowFactors.put(database.getKey(), Math.max(1, factor / ROW_FACTOR_STEP));
            }
        }
    }

    void forEachSuccess(Map<TableName, Instant> after, Consumer<SucceededRefresh> sink) throws ReadFailure {
        forEach(new Request<>("history", false, HistoryRow::success), after, (table, success) -> sink.accept(success));
    }

    /** Each table's newest failure after the time given for it, dated from the first in its run of that kind. */
    Map<TableName, Failure> failures(String lane, Map<TableName, Instant> after) throws ReadFailure {
        List<Map.Entry<TableName, Failure>> all = new ArrayList<>();
        forEach(
                new Request<>(lane, true, row -> HistoryRow.failure(row, session.errorText())),
                after,
                (table, failure) -> all.add(Map.entry(table, failure)));
        all.sort(Comparator.comparing(entry -> entry.getValue().since()));
        Map<TableName, Failure> newest = new HashMap<>();
        all.forEach(entry -> newest.merge(
                entry.getKey(),
                entry.getValue(),
                (old, next) -> old.own() != next.own()
                        ? next
                        : new Failure(
                                next.own(), old.since(), next.state(), next.code(), next.message(), next.queryId())));
        return newest;
    }

    private <T> void forEach(Request<T> request, Map<TableName, Instant> after, BiConsumer<TableName, T> sink)
            throws ReadFailure {
        Map<String, Map<TableName, Instant>> databases = new TreeMap<>();
        after.forEach((table, mark) -> databases
                .computeIfAbsent(table.database(), key -> new HashMap<>())
                .put(table, mark));
        Instant oldestKept = clock.instant().minus(KEPT);
        run(
                request,
                databases.values().stream()
                        .map(tables -> HistoryQuery.of(tables, oldestKept))
                        .toList(),
                sink);
    }

    /** Returns the length of the longest result. */
    private <T> int run(Request<T> request, List<HistoryQuery> plan, BiConsumer<TableName, T> sink) throws ReadFailure {
        Deque<HistoryQuery> queries = new ArrayDeque<>(plan);
        int longest = 0;
        while (!queries.isEmpty()) {
            HistoryQuery query = queries.pop();
            List<HistoryRow<T>> rows = select(request, query);
            longest = Math.max(longest, rows.size());
            if (rows.size() < mostRows) {
                for (HistoryRow<T> row : rows) {
                    if (row.value() != null
                            && row.dataTimestamp() != null
                            && query.claims(row.table(), row.dataTimestamp())) {
                        sink.accept(row.table(), row.value());
                    }
                }
            } else {
                // It is not certain which rows Snowflake keeps at the limit, so none of them is used.
                queries.addAll(divide(query, rows));
            }
        }
        return longest;
    }

    private static List<HistoryQuery> divide(HistoryQuery query, List<? extends HistoryRow<?>> rows)
            throws ReadFailure {
        Instant newest = rows.stream()
                .flatMap(row -> Stream.ofNullable(row.dataTimestamp()))
                .filter(time -> query.end() == null || !time.isAfter(query.end()))
                .max(Comparator.naturalOrder())
                .orElse(query.start());
        List<HistoryQuery> parts = query.parts(newest);
        if (parts.isEmpty()) {
            throw Row.unreadable("has more refreshes at one instant than a statement can return");
        }
        return parts;
    }

    private <T> List<HistoryRow<T>> select(Request<T> request, HistoryQuery query) throws ReadFailure {
        for (int attempt = 1; ; attempt++) {
            try {
                return session.query(request.lane(), query.sql(mostRows, request.errorsOnly()), request.reader());
            } catch (ReadFailure failure) {
                if (ErrorCodes.DATABASE_NOT_VISIBLE.contains(failure.code())) {
                    return List.of();
                }
                if (attempt == ATTEMPTS || !ErrorCodes.TEMPORARY.contains(failure.code())) {
                    throw failure;
                }
            }
            try {
                Thread.sleep(RETRY.after(attempt, ThreadLocalRandom.current()).toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Failures.stopping();
            }
        }
    }
}
