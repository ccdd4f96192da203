package dev.landed.poll;

import dev.landed.base.text.Words;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.stage.WatchedTable;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import dev.landed.trigger.CursorFormat;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The last read of each watched table, so that any replica can explain a hold, with Snowflake up or down. */
public final class StoredTables {
    public static final StoredRow<StoredTable> ROW =
            new StoredRow<>("sightings", "table_name", StoredTables::stored, "DELETE FROM sightings");

    private static final StoredRow<WatchedTable> KEY =
            new StoredRow<>(ROW.table(), ROW.key(), StoredTables::key, ROW.repair());
    private static final int LANDINGS_KEPT = 40;
    private static final int TIME_WIDTH = 13;
    private static final int LANDING_WIDTH = 2 * TIME_WIDTH;

    /** A row per landing would be 90 million a day at Snowflake's limits, so each table carries a short ring. */
    private static final String SAVE = """
            INSERT INTO sightings (table_name, signal, scope, presence, version, since, row_count, target_lag, suspended, nearest, recent)
            VALUES <rows>
            ON CONFLICT (table_name, signal) DO UPDATE SET
                since = CASE WHEN sightings.presence = excluded.presence AND sightings.version = excluded.version
                    THEN sightings.since ELSE excluded.since END,
                recent = CASE WHEN sightings.version = excluded.version
                    THEN sightings.recent ELSE substr(excluded.recent || sightings.recent, 1, %d) END,
                scope = excluded.scope, presence = excluded.presence, version = excluded.version,
                row_count = excluded.row_count, target_lag = excluded.target_lag, suspended = excluded.suspended,
                nearest = excluded.nearest
            """.formatted(LANDINGS_KEPT * LANDING_WIDTH);

    private final Tx tx;
    private final Handle handle;

    public StoredTables(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    /** Each table's rows: one, or two if it is watched under both signals. */
    public List<StoredTable> of(Collection<TableName> tables) {
        List<String> names = tables.stream().map(TableName::toString).toList();
        return ROW.byKeys(tx, "SELECT * FROM sightings WHERE table_name IN (<keys>)", names);
    }

    public List<WatchedTable> keys() {
        return KEY.select(tx, "SELECT table_name, signal FROM sightings");
    }

    public List<WatchedTable> absentSince(Instant time) {
        return KEY.select(
                tx,
                "SELECT table_name, signal FROM sightings WHERE presence = 'absent' AND since <= ?",
                time.toEpochMilli());
    }

    /** Saves what a read showed. For a table that has not moved, {@code since} stays as it was. */
    public void save(Collection<StoredTable> tables) {
        Sql.insert(handle, SAVE, tables, stored -> {
            TableState.Filled filled = stored.reading() instanceof TableState.Filled table ? table : null;
            String presence = stored.reading() instanceof TableState.Absent ? "absent" : "listed";
            return Sql.row(
                    stored.table().toString(),
                    Words.of(stored.signal()),
                    stored.scope(),
                    presence,
                    filled == null ? "" : CursorFormat.write(filled.version()),
                    stored.since().toEpochMilli(),
                    filled == null ? null : filled.rows(),
                    stored.targetLag() == null ? null : stored.targetLag().toMillis(),
                    stored.suspended(),
                    stored.nearest(),
                    filled == null
                            ? ""
                            : padded(stored.dataTimestamp().orElse(stored.since())) + padded(stored.since()));
        });
    }

    /** Has a missing table count as gone long ago, so that its subjects are cleared away. */
    public void dismiss(TableName table) {
        handle.execute("UPDATE sightings SET since = 0 WHERE table_name = ? AND presence = 'absent'", table.toString());
    }

    public void remove(Collection<WatchedTable> keys) {
        Sql.batch(
                handle,
                "DELETE FROM sightings WHERE table_name = ? AND signal = ?",
                keys,
                key -> Sql.row(key.table().toString(), Words.of(key.signal())));
    }

    private static String padded(Instant time) {
        String digits = "0".repeat(TIME_WIDTH) + Math.max(0, time.toEpochMilli());
        return digits.substring(digits.length() - TIME_WIDTH);
    }

    private static WatchedTable key(ResultSet row) throws SQLException {
        return new WatchedTable(
                TableName.parse(row.getString("table_name")), Words.parse(Signal.class, row.getString("signal")));
    }

    private static StoredTable stored(ResultSet row) throws SQLException {
        WatchedTable key = key(row);
        Long lag = Sql.longOrNull(row, "target_lag");
        return new StoredTable(
                key.table(),
                key.signal(),
                row.getString("scope"),
                reading(row),
                Sql.time(row, "since"),
                lag == null ? null : Duration.ofMillis(lag),
                row.getBoolean("suspended"),
                row.getString("nearest"),
                landings(row.getString("recent")));
    }

    private static TableState reading(ResultSet row) throws SQLException {
        String version = row.getString("version");
        if (!version.isEmpty()) {
            return new TableState.Filled(CursorFormat.readVersion(version), Sql.longOrNull(row, "row_count"), null);
        }
        return row.getString("presence").equals("absent") ? new TableState.Absent() : new TableState.Unfilled();
    }

    private static List<StoredTable.Landing> landings(String recent) {
        List<StoredTable.Landing> landings = new ArrayList<>();
        for (int at = 0; at < recent.length(); at += LANDING_WIDTH) {
            landings.add(new StoredTable.Landing(timeAt(recent, at), timeAt(recent, at + TIME_WIDTH)));
        }
        return landings;
    }

    private static Instant timeAt(String text, int at) {
        return Instant.ofEpochMilli(Long.parseLong(text, at, at + TIME_WIDTH, 10));
    }
}
