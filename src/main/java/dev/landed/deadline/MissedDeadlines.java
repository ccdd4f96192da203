package dev.landed.deadline;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * The deadlines that were missed. One that has ended stays for the retention, since it can end before anyone has been
 * told: an event that comes late, after a restart, both shows the miss and ends it.
 */
public final class MissedDeadlines {
    private static final String ORDER = " ORDER BY subject, job, tick";

    private final Handle handle;

    public MissedDeadlines(Tx tx) {
        handle = tx.handle();
    }

    public List<MissedDeadline> open() {
        return handle.select("SELECT * FROM missed_deadlines WHERE ended_at IS NULL" + ORDER)
                .map(MissedDeadlines::missed)
                .list();
    }

    public List<MissedDeadline> open(Collection<String> subjects) {
        return Sql.byKeys(
                handle,
                "SELECT * FROM missed_deadlines WHERE ended_at IS NULL AND subject IN (<keys>)" + ORDER,
                subjects,
                MissedDeadlines::missed);
    }

    /** A subject's latest, open or ended, newest first. */
    public List<MissedDeadline> latest(String subject, int limit) {
        return handle.select(
                        "SELECT * FROM missed_deadlines WHERE subject = ? ORDER BY due_at DESC, job LIMIT ?",
                        subject,
                        limit)
                .map(MissedDeadlines::missed)
                .list();
    }

    /** The subjects for which a job is late, although it has since succeeded for that tick or a later one. */
    public List<String> subjectsWhoseJobHasCaughtUp() {
        return handle.select("""
                SELECT late.subject FROM (SELECT subject, job, min(tick) AS tick FROM missed_deadlines
                    WHERE ended_at IS NULL AND job != '' GROUP BY subject, job) AS late
                WHERE EXISTS (SELECT 1 FROM events JOIN runs ON runs.event_id = events.id
                    WHERE events.subject = late.subject AND events.cutoff >= late.tick AND runs.job = late.job AND runs.state = 'succeeded')
                """).mapTo(String.class).list();
    }

    /** Those, open or ended, that have not been {@linkplain #markTold marked as told}. */
    public List<MissedDeadline> untold(int limit) {
        return handle.select("SELECT * FROM missed_deadlines WHERE NOT told" + ORDER + " LIMIT ?", limit)
                .map(MissedDeadlines::missed)
                .list();
    }

    public void markTold(Collection<MissedDeadline> missed) {
        Sql.batch(
                handle,
                "UPDATE missed_deadlines SET told = TRUE WHERE subject = ? AND job = ? AND tick = ?",
                missed,
                one -> Sql.row(one.subject(), job(one), one.tick().toEpochMilli()));
    }

    /** Adds new ones, and ends those that are stored. */
    public void save(Collection<MissedDeadline> missed) {
        Sql.batch(
                handle,
                """
                INSERT INTO missed_deadlines (subject, job, tick, due_at, ended_at, told) VALUES (?, ?, ?, ?, ?, FALSE)
                ON CONFLICT (subject, job, tick) DO UPDATE SET ended_at = excluded.ended_at
                """,
                missed,
                one -> Sql.row(
                        one.subject(),
                        job(one),
                        one.tick().toEpochMilli(),
                        one.dueAt().toEpochMilli(),
                        Sql.millis(one.endedAt())));
    }

    void removeEndedBefore(Instant time) {
        handle.execute("DELETE FROM missed_deadlines WHERE told AND ended_at < ?", time.toEpochMilli());
    }

    private static String job(MissedDeadline missed) {
        return JudgedTicks.Owner.of(missed).storedJob();
    }

    private static MissedDeadline missed(ResultSet row, StatementContext context) throws SQLException {
        JudgedTicks.Owner owner = JudgedTicks.Owner.read(row);
        return new MissedDeadline(
                owner.subject(),
                owner.job(),
                Sql.time(row, "tick"),
                Sql.time(row, "due_at"),
                Sql.timeOrNull(row, "ended_at"));
    }
}
