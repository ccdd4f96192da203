package dev.landed.trigger;

import dev.landed.snowflake.TablePattern;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The baseline of each trigger with {@code first-run: skip} that has had a complete read. */
public final class Baselines {
    private final Handle handle;

    public Baselines(Tx tx) {
        handle = tx.handle();
    }

    /** A trigger that was edited from {@code tables} to {@code each}, or back, needs a new one. */
    public Optional<Baseline> of(Trigger trigger) {
        return handle.select(
                        "SELECT * FROM baselines WHERE trigger_name = ? AND per_table = ?",
                        trigger.name(),
                        trigger.perTable())
                .map((row, context) ->
                        new Baseline(Sql.time(row, "taken_at"), patterns(row, "patterns"), patterns(row, "excluded")))
                .findOne();
    }

    public void save(Trigger trigger, Baseline baseline) {
        handle.execute(
                """
                INSERT INTO baselines (trigger_name, per_table, taken_at, patterns, excluded) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT DO NOTHING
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
