package dev.landed.job;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** What the leader last heard from each job's orchestrator, while that keeps runs from going on. */
public final class JobFaults {
    private final Handle handle;

    /** A fault. With {@code ofBlockedRuns}, it concerns only the runs that the orchestrator shows as blocked. */
    public record Fault(String message, boolean ofBlockedRuns) {}

    public record Stored(Fault fault, Instant since) {}

    public JobFaults(Tx tx) {
        handle = tx.handle();
    }

    public Map<String, Stored> all() {
        return handle.select("SELECT * FROM job_faults")
                .map((row, context) -> Map.entry(
                        row.getString("job"),
                        new Stored(
                                new Fault(row.getString("message"), row.getBoolean("of_blocked_runs")),
                                Sql.time(row, "since"))))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    /** A fault that goes on keeps the time at which it began. */
    void replaceAll(Map<String, Fault> faults, Instant now) {
        Sql.batch(
                handle,
                "DELETE FROM job_faults WHERE job = ?",
                all().keySet().stream().filter(job -> !faults.containsKey(job)).toList(),
                Sql::row);
        Sql.batch(
                handle,
                """
                INSERT INTO job_faults (job, since, message, of_blocked_runs) VALUES (?, ?, ?, ?)
                ON CONFLICT (job) DO UPDATE SET message = excluded.message, of_blocked_runs = excluded.of_blocked_runs
                """,
                faults.entrySet(),
                one -> Sql.row(
                        one.getKey(),
                        now.toEpochMilli(),
                        one.getValue().message(),
                        one.getValue().ofBlockedRuns()));
    }
}
