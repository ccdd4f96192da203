package dev.landed.store;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/**
 * Copies a stopped store into an empty one, of either engine. The source is only read. The target gets all rows in one
 * transaction, so after a failure it still counts as empty.
 */
public final class StoreCopy {
    private static final int ROWS_PER_BATCH = 1_000;

    private final CopyEnd source;
    private final CopyEnd target;
    private final Progress progress;

    /** Told after each batch of rows, and once of a table that has none. */
    public interface Progress {
        void copied(String table, long rows, long of);
    }

    private record Column(String name, boolean isBoolean) {}

    private StoreCopy(CopyEnd source, CopyEnd target, Progress progress) {
        this.source = source;
        this.target = target;
        this.progress = progress;
    }

    /** Copies every table, and returns the number of rows in each. Throws a {@link StoreFailure} that says why it did not. */
    public static SortedMap<String, Long> copy(StoreSettings from, StoreSettings to, Progress progress) {
        from.sqliteFile().filter(Files::notExists).ifPresent(file -> {
            throw new StoreFailure(
                    "There is no store at " + file + ". The configuration's store.url must name the one to copy.");
        });
        if (from.sqliteFile().isPresent() && from.sqliteFile().equals(to.sqliteFile())) {
            throw new StoreFailure(
                    "The target is the store itself. The configuration's store.url must name the one to copy.");
        }
        try (CopyEnd source = CopyEnd.open(from, true)) {
            List<Object> marks = source.read(handle -> requireStopped(source.engine(), handle));
            try (CopyEnd target = CopyEnd.open(to, false)) {
                return new StoreCopy(source, target, progress).copy(marks);
            }
        }
    }

    private SortedMap<String, Long> copy(List<Object> marks) {
        target.read(this::requireEmpty);
        target.migrate();
        return target.write(to -> {
            requireEmpty(to);
            SortedMap<String, Long> counts = source.read(from -> {
                SortedMap<String, Long> each = new TreeMap<>();
                // The target has just been migrated, so its tables are all of Landed's and no others.
                for (String table : target.tables(to)) {
                    each.put(table, copyTable(table, from, to));
                }
                return each;
            });
            compare(counts, to);
            // The two databases have their own clocks, by which a lease that has ended might seem to run.
            to.execute("UPDATE lease SET ends_at = 0");
            if (!marks.equals(source.read(StoreCopy::marks))) {
                throw new StoreFailure(source.engine().describe()
                        + " was used by a daemon during the copy. Stop every replica, and copy again.");
            }
            return counts;
        });
    }

    /** On SQLite the file's lock has shown that already. On PostgreSQL, one of any running replicas holds the lease. */
    private static List<Object> requireStopped(Engine engine, Handle handle) {
        if (!engine.hasTable(handle, Migrations.HISTORY)) {
            throw new StoreFailure(engine.describe()
                    + " has none of Landed's tables. The configuration's store must name the one to copy.");
        }
        if (Migrations.format(engine, handle) < Migrations.FORMAT) {
            throw new StoreFailure(engine.describe()
                    + " is from an earlier version of Landed. Run this version on it once, stop it, and copy then.");
        }
        if (engine.shared() && new DaemonRow(engine, handle).leader().isPresent()) {
            throw new StoreFailure(engine.describe()
                    + " is in use by a daemon. Stop every replica, and copy then. After a kill, wait 5 seconds.");
        }
        return marks(handle);
    }

    /** What changes when a replica leads, or an operator acts. */
    private static List<Object> marks(Handle handle) {
        return new ArrayList<>(handle.select("SELECT term, renewed_at, last_position FROM lease, daemon_state")
                .mapToMap()
                .one()
                .values());
    }

    /** A store that no daemon has opened has no account. That is how a failed copy leaves it. */
    private boolean requireEmpty(Handle handle) {
        Engine engine = target.engine();
        int format = Migrations.format(engine, handle);
        if (target.tables(handle).isEmpty()
                || (format == Migrations.FORMAT && new DaemonRow(engine, handle).unowned())) {
            return true;
        }
        throw new StoreFailure("The target is not empty, and was left untouched. Name a new file, database or schema.");
    }

    private long copyTable(String table, Handle from, Handle to) throws SQLException {
        long total = count(from, table);
        List<Column> columns = onTarget(table, () -> {
            // The migrations put first rows into some tables.
            to.execute("DELETE FROM " + quoted(table));
            return columns(to, table);
        });
        String names = columns.stream().map(column -> quoted(column.name())).collect(joining(", "));
        String insert = "INSERT INTO " + quoted(table) + " (" + names + ") VALUES <rows>";
        try (Statement select = from.getConnection().createStatement()) {
            select.setFetchSize(ROWS_PER_BATCH);
            // With the table's name, since SQLite takes a quoted name that is no column for text.
            ResultSet rows = select.executeQuery(columns.stream()
                    .map(column -> quoted(table) + "." + quoted(column.name()))
                    .collect(joining(", ", "SELECT ", " FROM " + quoted(table))));
            long copied = 0;
            boolean more = rows.next();
            do {
                List<@Nullable Object[]> batch = new ArrayList<>();
                for (; more && batch.size() < ROWS_PER_BATCH; more = rows.next()) {
                    batch.add(values(rows, columns));
                }
                copied += onTarget(table, () -> {
                    Sql.insert(to, insert, batch, row -> row);
                    return batch.size();
                });
                progress.copied(table, copied, total);
            } while (more);
        }
        return total;
    }

    private void compare(Map<String, Long> counts, Handle to) {
        counts.forEach((table, expected) -> {
            long found = count(to, table);
            if (found != expected) {
                throw new StoreFailure(
                        "The table %s has %d rows, but its copy has %d.".formatted(table, expected, found));
            }
        });
    }

    /** SQLite keeps a boolean as a number, and may hold a NUL in a text, which PostgreSQL refuses. */
    private static @Nullable Object[] values(ResultSet row, List<Column> columns) throws SQLException {
        @Nullable Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = row.getObject(i + 1);
            if (value instanceof Number number && columns.get(i).isBoolean()) {
                value = number.longValue() != 0;
            }
            values[i] = value instanceof String text ? text.replace('\0', '\uFFFD') : value;
        }
        return values;
    }

    private static List<Column> columns(Handle handle, String table) {
        return handle.select("SELECT * FROM " + quoted(table) + " WHERE 1 = 0").scanResultSet((result, context) -> {
            ResultSetMetaData found = result.get().getMetaData();
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= found.getColumnCount(); i++) {
                int type = found.getColumnType(i);
                columns.add(new Column(found.getColumnName(i), type == Types.BIT || type == Types.BOOLEAN));
            }
            return columns;
        });
    }

    /** Inside the source's transaction, a failure would otherwise be put down to the source. */
    private <T> T onTarget(String table, Supplier<T> work) {
        try {
            return work.get();
        } catch (JdbiException e) {
            throw new StoreFailure("The table " + table + " could not be written to the target. "
                    + target.failure(e).getMessage());
        }
    }

    private static long count(Handle handle, String table) {
        return handle.select("SELECT count(*) FROM " + quoted(table))
                .mapTo(long.class)
                .one();
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
