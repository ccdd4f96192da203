package dev.landed.trigger;

import static java.util.Objects.requireNonNull;

import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The intervals that operators have asked for again, and that have yet to get their event. */
public final class Backfills {
    public static final StoredRow<Wanted> ROW =
            new StoredRow<>("backfills", "subject", Backfills::wanted, "DELETE FROM backfills");

    private final Tx tx;

    /** An interval, with the names of the jobs and subscribers that are to get its event. */
    public record Wanted(String subject, Interval interval, List<String> receivers) {}

    public Backfills(Tx tx) {
        this.tx = tx;
    }

    public Set<String> subjects() {
        return tx.handle()
                .select("SELECT DISTINCT subject FROM backfills")
                .mapTo(String.class)
                .set();
    }

    /** The oldest of a subject's that end by a time. */
    public List<Wanted> next(String subject, Instant endedBy, int limit) {
        return ROW.select(
                tx,
                "SELECT * FROM backfills WHERE subject = ? AND ends_at <= ? ORDER BY ends_at, receivers LIMIT ?",
                subject,
                endedBy.toEpochMilli(),
                limit);
    }

    public List<Wanted> between(String subject, Instant after, Instant through) {
        return ROW.select(
                tx,
                "SELECT * FROM backfills WHERE subject = ? AND ends_at > ? AND ends_at <= ? ORDER BY ends_at",
                subject,
                after.toEpochMilli(),
                through.toEpochMilli());
    }

    /** One that is asked for twice gets one event. */
    public void add(Collection<Wanted> all) {
        Sql.batch(
                tx.handle(),
                "INSERT INTO backfills (subject, ends_at, receivers, starts_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                all,
                one -> Sql.row(
                        one.subject(),
                        one.interval().end().toEpochMilli(),
                        Sql.texts(one.receivers()),
                        one.interval().start().toEpochMilli()));
    }

    public void remove(Collection<Wanted> all) {
        Sql.batch(
                tx.handle(),
                "DELETE FROM backfills WHERE subject = ? AND ends_at = ? AND receivers = ?",
                all,
                one -> Sql.row(one.subject(), one.interval().end().toEpochMilli(), Sql.texts(one.receivers())));
    }

    private static Wanted wanted(ResultSet row) throws SQLException {
        return new Wanted(
                row.getString("subject"), requireNonNull(Intervals.interval(row)), Sql.texts(row, "receivers"));
    }
}
