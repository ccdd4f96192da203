package dev.landed.cause;

import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.poll.StoredTable;
import dev.landed.poll.StoredTables;
import dev.landed.problem.RootCause;
import dev.landed.snowflake.TableName;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The root causes that the last read of the pipelines found, and when that was. */
public final class StoredCauses {
    public static final StoredRow<Found> ROW =
            new StoredRow<>("root_causes", "table_name", StoredCauses::found, "DELETE FROM root_causes");

    private final Tx tx;
    private final Handle handle;

    /** The cause of one table's trouble. It is out of date once the table has data from after {@code dataTimestamp}. */
    public record Found(TableName table, Instant dataTimestamp, RootCause cause) {}

    /** A read that has neither succeeded nor failed is under way, or ended with its leader. */
    public record Read(
            Instant startedAt, boolean succeeded, @Nullable String failure) {}

    public StoredCauses(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    /** The causes of those of these tables that have one, and have not refreshed since it was found. */
    public Map<TableName, RootCause> of(Collection<TableName> tables) {
        List<String> names = tables.stream().map(TableName::toString).distinct().toList();
        Map<TableName, Found> found =
                ROW.byKeys(tx, "SELECT * FROM root_causes WHERE table_name IN (<keys>)", names).stream()
                        .collect(toMap(Found::table, one -> one));
        for (StoredTable table : new StoredTables(tx).of(found.keySet())) {
            Instant data = table.dataTimestamp().orElse(Instant.EPOCH).truncatedTo(ChronoUnit.MILLIS);
            found.computeIfPresent(table.table(), (name, one) -> data.isAfter(one.dataTimestamp()) ? null : one);
        }
        return found.values().stream().collect(toMap(Found::table, Found::cause));
    }

    public Optional<Read> lastRead() {
        return handle.select("SELECT * FROM daemon_state WHERE cause_read_at IS NOT NULL")
                .map((row, context) -> new Read(
                        Sql.time(row, "cause_read_at"),
                        row.getBoolean("cause_read_succeeded"),
                        row.getString("cause_read_failure")))
                .findOne();
    }

    public void save(Read read) {
        String failure = read.failure();
        handle.execute(
                "UPDATE daemon_state SET cause_read_at = ?, cause_read_succeeded = ?, cause_read_failure = ?",
                read.startedAt().toEpochMilli(),
                read.succeeded(),
                failure == null ? null : failure.replace('\0', '?'));
    }

    public void replaceAll(Collection<Found> causes) {
        handle.execute("DELETE FROM root_causes");
        Sql.batch(handle, """
                INSERT INTO root_causes (table_name, data_timestamp, root, state, since, message, query_id, path)
                VALUES (?, ?, ?, ?, CAST(? AS BIGINT), ?, ?, ?)
                """, causes, found -> {
            RootCause cause = found.cause();
            return Sql.row(
                    found.table().toString(),
                    found.dataTimestamp().toEpochMilli(),
                    cause.table(),
                    Words.of(cause.state()),
                    Sql.millis(cause.since()),
                    cause.message(),
                    cause.queryId(),
                    Sql.texts(cause.path()));
        });
    }

    private static Found found(ResultSet row) throws SQLException {
        return new Found(
                TableName.parse(row.getString("table_name")),
                Sql.time(row, "data_timestamp"),
                new RootCause(
                        row.getString("root"),
                        Words.parse(RootCause.CauseState.class, row.getString("state")),
                        Sql.timeOrNull(row, "since"),
                        row.getString("message"),
                        row.getString("query_id"),
                        Sql.texts(row, "path")));
    }
}
