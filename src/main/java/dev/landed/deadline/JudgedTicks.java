package dev.landed.deadline;

import static java.util.stream.Collectors.toMap;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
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

    /** The subject's events for this tick and later ones or, for a job, its runs of those events that succeeded. */
    public List<DeadlineRule.Served> served(Owner owner, Instant tick) {
        Query query = owner.job() == null
                ? handle.select(
                        "SELECT cutoff, made_at AS at FROM events WHERE subject = ? AND cutoff >= ?",
                        owner.subject(),
                        tick.toEpochMilli())
                : handle.select("""
                        SELECT cutoff, ended_at AS at FROM events JOIN runs ON runs.event_id = events.id
                        WHERE events.subject = ? AND cutoff >= ? AND job = ? AND state = 'succeeded'
                        """, owner.subject(), tick.toEpochMilli(), owner.job());
        return query.map((row, context) -> new DeadlineRule.Served(Sql.time(row, "cutoff"), Sql.time(row, "at")))
                .list();
    }
}
