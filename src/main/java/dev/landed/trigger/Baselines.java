package dev.landed.trigger;

import dev.landed.snowflake.TablePattern;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The baseline of each trigger with {@code first-run: skip} that has had a complete read. */
public final class Baselines {
    public static final StoredRow<Baseline> ROW = new StoredRow<>(
            "baselines",
            "trigger_name",
            row -> new Baseline(Sql.time(row, "taken_at"), patterns(row, "patterns"), patterns(row, "excluded")),
            "DELETE FROM baselines");

    private final Tx tx;
    private final Handle handle;

    public Baselines(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    /** A trigger that was edited from {@code tables} to {@code each}, or back, needs a new one. */
    public Optional<Baseline> of(Trigger trigger) {
        return ROW
                .select(
                        tx,
                        "SELECT * FROM baselines WHERE trigger_name = ? AND per_table = ?",
                        trigger.name(),
                        trigger.perTable())
                .stream()
                .findFirst();
    }

    public void save(Trigger trigger, Baseline baseline) {
        handle.execute(
                """
                INSERT INTO baselines (trigger_name, per_table, taken_at, patterns, excluded) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (trigger_name, per_table) DO UPDATE SET taken_at = excluded.taken_at, patterns = excluded.patterns, excluded = excluded.excluded
                """,
                trigger.name(),
                trigger.perTable(),
                baseline.takenAt().toEpochMilli(),
                Sql.texts(baseline.each()),
                Sql.texts(baseline.exclude()));
    }

    private static List<TablePattern> patterns(ResultSet row, String column) throws SQLException {
        return Sql.texts(row, column).stream().map(TablePattern::parse).toList();
    }
}
