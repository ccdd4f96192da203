package dev.landed.store;

import dev.landed.trigger.MissedDeadline;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * The deadlines that were missed. One that has ended stays for the retention, since it can end before anyone has been
 * told: an event that comes late, after a restart, both shows the miss and ends it.
 */
public final class MissedDeadlines {
    private static final String ORDER = " ORDER BY subject, job, tick";

    private final Handle handle;

    MissedDeadlines(Handle handle) {
        this.handle = handle;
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

    private static String job(MissedDeadline missed) {
        return Objects.requireNonNullElse(missed.job(), "");
    }

    private static MissedDeadline missed(ResultSet row, StatementContext context) throws SQLException {
        String job = row.getString("job");
        return new MissedDeadline(
                row.getString("subject"),
                job.isEmpty() ? null : job,
                Sql.time(row, "tick"),
                Sql.time(row, "due_at"),
                Sql.timeOrNull(row, "ended_at"));
    }
}
