package dev.landed.snowflake;

import static java.util.stream.Collectors.joining;

import dev.landed.table.ListedTable;
import dev.landed.table.TableName;
import dev.landed.table.TableState;
import dev.landed.table.Version;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads many commit tokens in one SELECT. A table that is not visible fails the whole statement, so such tables are
 * found by halving, kept out of later batches, and tried again in turn.
 */
final class CommitTokens {
    private static final int BATCH = 200;
    private static final int MISSES_PER_READ = 3;

    private final Session session;

    /** In the order in which they will be tried again. */
    private final Set<TableName> missing = new LinkedHashSet<>();

    CommitTokens(Session session) {
        this.session = session;
    }

    synchronized List<ListedTable> read(Set<TableName> tables) throws ReadFailure {
        missing.retainAll(tables);
        List<TableName> doubtful = List.copyOf(missing);
        List<TableName> expected =
                tables.stream().filter(table -> !missing.contains(table)).toList();
        List<ListedTable> found = new ArrayList<>();
        for (int from = 0; from < expected.size(); from += BATCH) {
            readOrHalve(slice(expected, from, BATCH), found);
        }
        recheck(doubtful, found);
        return found;
    }

    /** One grant often fixes many tables, so each success doubles the number tried next. */
    private void recheck(List<TableName> doubtful, List<ListedTable> found) throws ReadFailure {
        int from = 0;
        int size = 1;
        int misses = 0;
        while (from < doubtful.size() && misses < MISSES_PER_READ) {
            List<TableName> batch = slice(doubtful, from, size);
            from += batch.size();
            if (readOrHalve(batch, found)) {
                size = Math.min(size * 2, BATCH);
            } else {
                size = 1;
                misses++;
            }
        }
    }

    /** Returns whether every table was visible. */
    private boolean readOrHalve(List<TableName> batch, List<ListedTable> found) throws ReadFailure {
        try {
            found.addAll(select(batch));
            batch.forEach(missing::remove);
            return true;
        } catch (ReadFailure failure) {
            if (!blamesOneTable(failure.code())) {
                throw failure;
            }
        }
        if (batch.size() == 1) {
            missing.remove(batch.get(0));
            missing.add(batch.get(0));
        } else {
            readOrHalve(batch.subList(0, batch.size() / 2), found);
            readOrHalve(batch.subList(batch.size() / 2, batch.size()), found);
        }
        return false;
    }

    private List<ListedTable> select(List<TableName> batch) throws ReadFailure {
        String sql = IntStream.range(0, batch.size())
                .mapToObj(i ->
                        "SYSTEM$LAST_CHANGE_COMMIT_TIME(" + SqlText.text(SqlText.name(batch.get(i))) + ") AS T" + i)
                .collect(joining(", ", "SELECT ", ""));
        List<List<ListedTable>> rows = session.query("commit tokens", sql, row -> observations(row, batch));
        if (rows.size() != 1) {
            throw Row.unreadable("has no row of commit tokens");
        }
        return rows.get(0);
    }

    private static List<ListedTable> observations(Row row, List<TableName> batch) throws SQLException, ReadFailure {
        List<ListedTable> observations = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            observations.add(new ListedTable(batch.get(i), reading(row.text("t" + i)), null, false));
        }
        return observations;
    }

    private static TableState reading(@Nullable String token) throws ReadFailure {
        try {
            return token == null
                    ? new TableState.Unfilled()
                    : new TableState.Filled(new Version.Commit(new BigInteger(token)), null, null);
        } catch (NumberFormatException e) {
            throw Row.unreadable("has a commit token that is not a whole number");
        }
    }

    private static boolean blamesOneTable(int code) {
        return ErrorCodes.NOT_VISIBLE.contains(code)
                || code == ErrorCodes.INSUFFICIENT_PRIVILEGES
                || code == ErrorCodes.BROKEN_VIEW;
    }

    private static List<TableName> slice(List<TableName> tables, int from, int size) {
        return tables.subList(from, Math.min(tables.size(), from + size));
    }
}
