package dev.landed.snowflake;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads many commit tokens in one SELECT. A table that is not visible, or a view that is broken, fails the whole
 * statement, so such tables are found by halving, kept out of later batches, and tried again in turn.
 */
final class CommitTokens {
    private static final int BATCH = 200;
    private static final int MISSES_PER_READ = 3;

    private final Session session;

    /** Why each table last failed, in the order in which they will be tried again. */
    private final Map<TableName, ReadFailure> failing = new LinkedHashMap<>();

    CommitTokens(Session session) {
        this.session = session;
    }

    synchronized List<ListedTable> read(Set<TableName> tables) throws ReadFailure {
        failing.keySet().retainAll(tables);
        List<TableName> failedBefore = List.copyOf(failing.keySet());
        List<TableName> expected =
                tables.stream().filter(table -> !failing.containsKey(table)).toList();
        List<ListedTable> found = new ArrayList<>();
        for (int from = 0; from < expected.size(); from += BATCH) {
            readOrHalve(slice(expected, from, BATCH), found);
        }
        recheck(failedBefore, found);
        failing.forEach((table, failure) -> {
            if (!isNotVisible(failure.code())) {
                TableState state = failure.code() == ErrorCodes.NOT_INITIALIZED
                        ? new TableState.Unfilled()
                        : new TableState.Unreachable("Its commit token cannot be read. " + failure.getMessage());
                found.add(new ListedTable(table, state, null, false));
            }
        });
        return found;
    }

    /** One grant often fixes many tables, so each success doubles the number tried next. */
    private void recheck(List<TableName> failedBefore, List<ListedTable> found) throws ReadFailure {
        int from = 0;
        int size = 1;
        int misses = 0;
        while (from < failedBefore.size() && misses < MISSES_PER_READ) {
            List<TableName> batch = slice(failedBefore, from, size);
            from += batch.size();
            if (readOrHalve(batch, found)) {
                size = Math.min(size * 2, BATCH);
            } else {
                size = 1;
                misses++;
            }
        }
    }

    /** Returns whether every table answered. */
    private boolean readOrHalve(List<TableName> batch, List<ListedTable> found) throws ReadFailure {
        try {
            found.addAll(select(batch));
            batch.forEach(failing::remove);
            return true;
        } catch (ReadFailure failure) {
            if (!blamesOneTable(failure)) {
                throw failure;
            }
            if (batch.size() == 1) {
                failing.remove(batch.get(0));
                failing.put(batch.get(0), failure);
                return false;
            }
        }
        readOrHalve(batch.subList(0, batch.size() / 2), found);
        readOrHalve(batch.subList(batch.size() / 2, batch.size()), found);
        return false;
    }

    private List<ListedTable> select(List<TableName> batch) throws ReadFailure {
        String sql = IntStream.range(0, batch.size())
                .mapToObj(i ->
                        "SYSTEM$LAST_CHANGE_COMMIT_TIME(" + SqlText.text(SqlText.name(batch.get(i))) + ") AS T" + i)
                .collect(joining(", ", "SELECT ", ""));
        List<List<ListedTable>> rows = session.queryTables("commit tokens", sql, Map.of(), row -> tokens(row, batch));
        if (rows.size() != 1) {
            throw Row.unreadable("has no row of commit tokens");
        }
        return rows.get(0);
    }

    private static List<ListedTable> tokens(Row row, List<TableName> batch) throws SQLException, ReadFailure {
        List<ListedTable> tokens = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            tokens.add(new ListedTable(batch.get(i), reading(row.text("t" + i)), null, false));
        }
        return tokens;
    }

    private static TableState reading(@Nullable String token) {
        try {
            return token == null
                    ? new TableState.Unfilled()
                    : new TableState.Filled(new Version.Commit(new BigInteger(token)), null, null);
        } catch (NumberFormatException e) {
            return new TableState.Unreachable("Its commit token is not a whole number.");
        }
    }

    private static boolean blamesOneTable(ReadFailure failure) {
        int code = failure.code();
        boolean compilation =
                ErrorCodes.ofCompilation(code) || failure.getMessage().contains("SQL compilation error");
        return isNotVisible(code)
                || ErrorCodes.ofValues(code)
                || (compilation && !ErrorCodes.UNKNOWN_FUNCTION.contains(code));
    }

    private static boolean isNotVisible(int code) {
        return ErrorCodes.NOT_VISIBLE.contains(code)
                || code == ErrorCodes.INSUFFICIENT_PRIVILEGES
                || code == ErrorCodes.BROKEN_VIEW;
    }

    private static List<TableName> slice(List<TableName> tables, int from, int size) {
        return tables.subList(from, Math.min(tables.size(), from + size));
    }
}
