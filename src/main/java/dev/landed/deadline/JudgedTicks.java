package dev.landed.deadline;

import static java.util.stream.Collectors.toMap;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** How far each deadline has been judged, and what there is to judge it by. */
public final class JudgedTicks {
    private final Handle handle;

    /** A subject's own deadline or, with a job, that job's deadline for the subject. */
    public record Owner(String subject, @Nullable String job) {
        public static Owner of(DeadlineRule rule) {
            return new Owner(rule.subject(), rule.job());
        }

        public static Owner of(MissedDeadline missed) {
            return new Owner(missed.subject(), missed.job());
        }

        static Owner read(ResultSet row) throws SQLException {
            String job = row.getString("job");
            return new Owner(row.getString("subject"), job.isEmpty() ? null : job);
        }

        /** A key cannot hold NULL. */
        String storedJob() {
            return job == null ? "" : job;
        }
    }

    public JudgedTicks(Tx tx) {
        handle = tx.handle();
    }

    public List<Owner> owners() {
        return handle.select("SELECT subject, job FROM judged_ticks")
                .map((row, context) -> Owner.read(row))
                .list();
    }

    /** For each deadline of these subjects, the time up to which its ticks have been judged. */
    public Map<Owner, Instant> through(Collection<String> subjects) {
        return Sql.byKeys(
                        handle,
                        "SELECT * FROM judged_ticks WHERE subject IN (<keys>)",
                        subjects,
                        (row, context) -> Map.entry(Owner.read(row), Sql.time(row, "through")))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void save(Map<Owner, Instant> through) {
        Sql.batch(
                handle,
                """
                INSERT INTO judged_ticks (subject, job, through) VALUES (?, ?, ?)
                ON CONFLICT (subject, job) DO UPDATE SET through = excluded.through
                """,
                through.entrySet(),
                one -> Sql.row(
                        one.getKey().subject(),
                        one.getKey().storedJob(),
                        one.getValue().toEpochMilli()));
    }

    public void remove(Collection<Owner> owners) {
        Sql.batch(
                handle,
                "DELETE FROM judged_ticks WHERE subject = ? AND job = ?",
                owners,
                owner -> Sql.row(owner.subject(), owner.storedJob()));
    }

    /** All that serves this tick and later ones. An interval that needed no event, or was dismissed, counts as served at its end. */
    public List<DeadlineRule.Served> served(DeadlineRule rule, Instant tick) {
        String subject = rule.subject();
        long from = tick.toEpochMilli();
        List<DeadlineRule.Served> served = new ArrayList<>(select(
                "SELECT starts_at AS since, ends_at AS tick, ends_at AS at FROM intervals WHERE subject = ? AND ends_at >= ? AND event_id IS NULL",
                subject,
                from));
        String job = rule.job();
        if (job == null) {
            served.addAll(select(
                    "SELECT 0 AS since, cutoff AS tick, made_at AS at FROM events WHERE subject = ? AND cutoff >= ?",
                    subject,
                    from));
            return served;
        }
        served.addAll(select("""
    SELECT 0 AS since, cutoff AS tick, ended_at AS at FROM events JOIN runs ON runs.event_id = events.id
    WHERE events.subject = ? AND cutoff >= ? AND job = ? AND state = 'succeeded' AND (runs.ends_at IS NULL OR NOT ?)
    """, subject, from, job, rule.needsEachInterval()));
        // A first run takes only the newest interval, so the oldest on record stands for all before it.
        served.addAll(select("""
    SELECT CASE WHEN EXISTS (SELECT 1 FROM job_intervals AS earlier WHERE earlier.subject = done.subject AND earlier.ends_at < done.ends_at AND earlier.job = done.job)
            THEN coalesce(starts_at, done.ends_at - 1) ELSE 0 END AS since,
        done.ends_at AS tick, coalesce(done_at, done.ends_at) AS at
    FROM job_intervals AS done LEFT JOIN intervals ON intervals.subject = done.subject AND intervals.ends_at = done.ends_at
    WHERE done.subject = ? AND done.ends_at >= ? AND job = ? AND (done_at IS NOT NULL OR state = 'dismissed')
    """, subject, from, job));
        return served;
    }

    private List<DeadlineRule.Served> select(String sql, Object... values) {
        return Sql.query(
                handle,
                sql,
                values,
                row -> new DeadlineRule.Served(Sql.time(row, "since"), Sql.time(row, "tick"), Sql.time(row, "at")));
    }
}
