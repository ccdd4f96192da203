package dev.landed.job;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** How jobs have fared. Each answer costs the same with a million runs behind it as with none. */
public final class JobOutcomes {
    private final Handle handle;

    /** How one attempt ended. */
    public record Ending(RunState state, String subject, String event, Instant at) {}

    public JobOutcomes(Tx tx) {
        handle = tx.handle();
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
        Sql.execute(
                handle,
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
}
