package dev.landed.job;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** How jobs have fared. Each answer costs the same with a million runs behind it as with none. */
public final class JobOutcomes {
    private final Handle handle;

    /**
     * A job has failed for a subject, or a run of it was lost, and no later run has succeeded.
     *
     * @param event the id of the newest event for which it did
     * @param since when the first of the failures in a row was
     */
    public record Failure(String job, String subject, String event, Instant since) {}

    /** How one attempt ended. */
    public record Ending(RunState state, String subject, String event, Instant at) {}

    public JobOutcomes(Tx tx) {
        handle = tx.handle();
    }

    /** Those of the subjects that are watched, the oldest first. */
    public List<Failure> failures(String job) {
        return handle.select("""
                        SELECT job_failures.* FROM job_failures JOIN subjects ON subjects.name = job_failures.subject
                        WHERE job = ? ORDER BY job_failures.since, subject
                        """, job)
                .map((row, context) ->
                        new Failure(job, row.getString("subject"), row.getString("event_id"), Sql.time(row, "since")))
                .list();
    }

    /** The job's last attempt of each outcome, the latest first. */
    public List<Ending> lastEndings(String job) {
        return handle.select("SELECT * FROM job_outcomes WHERE job = ? ORDER BY ended_at DESC, state DESC", job)
                .map((row, context) -> new Ending(
                        Words.parse(RunState.class, row.getString("state")),
                        row.getString("subject"),
                        row.getString("event_id"),
                        Sql.time(row, "ended_at")))
                .list();
    }

    public void attemptEnded(Run run, Instant now) {
        handle.execute(
                """
                INSERT INTO job_outcomes (job, state, subject, event_id, ended_at) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (job, state) DO UPDATE
                    SET subject = excluded.subject, event_id = excluded.event_id, ended_at = excluded.ended_at
                """,
                run.job(),
                Words.of(run.state()),
                run.event().subject(),
                run.event().id(),
                now.toEpochMilli());
    }

    /** A rerun has the highest sequence but may be of any old event, so its failure never replaces an ordinary run's. */
    public void failed(Run run, Instant now) {
        EventRef event = run.event();
        handle.execute(
                """
                INSERT INTO job_failures (job, subject, sequence, event_id, rerun, since) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (job, subject) DO UPDATE
                    SET sequence = excluded.sequence, event_id = excluded.event_id, rerun = excluded.rerun
                    WHERE CASE WHEN excluded.rerun = job_failures.rerun THEN excluded.sequence > job_failures.sequence ELSE job_failures.rerun END
                """, run.job(), event.subject(), event.sequence(), event.id(), event.rerun(), now.toEpochMilli());
    }

    /**
     * Ends the failure of this run or of an earlier one. A rerun may be of any old event, so it ends only the failure of
     * the event that it repeats, or of a rerun.
     *
     * @param repeated the id of the event that a rerun repeats, and otherwise null
     */
    public void succeeded(Run run, @Nullable String repeated) {
        EventRef event = run.event();
        handle.execute(
                "DELETE FROM job_failures WHERE job = ? AND subject = ? AND sequence <= ? AND (? OR rerun OR event_id = ?)",
                run.job(),
                event.subject(),
                event.sequence(),
                !event.rerun(),
                requireNonNullElse(repeated, ""));
    }

    /** A failure goes with the last run of its job and subject, as when either was removed long ago. */
    void removed(List<Run> runs) {
        Sql.batch(
                handle,
                "DELETE FROM job_failures WHERE job = ? AND subject = ? AND NOT EXISTS (SELECT 1 FROM runs WHERE subject = ? AND job = ?)",
                runs,
                run -> Sql.row(run.job(), run.event().subject(), run.event().subject(), run.job()));
    }
}
