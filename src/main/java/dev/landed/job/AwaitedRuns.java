package dev.landed.job;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** The events for which a job with {@code after} has no run yet, since its prerequisites have not succeeded. */
public final class AwaitedRuns {
    private final Handle handle;

    /** One job and event. {@code countedAsMet} are the prerequisites that a rerun left out. */
    public record Awaited(String job, EventRef event, Instant since, List<String> countedAsMet) {}

    public AwaitedRuns(Tx tx) {
        handle = tx.handle();
    }

    public List<Awaited> all() {
        return handle.select("SELECT * FROM awaited_runs ORDER BY subject, job, sequence")
                .map(AwaitedRuns::awaited)
                .list();
    }

    public List<Awaited> ofSubject(String subject) {
        return handle.select("SELECT * FROM awaited_runs WHERE subject = ? ORDER BY job, sequence", subject)
                .map(AwaitedRuns::awaited)
                .list();
    }

    public Optional<Awaited> find(String job, EventRef event) {
        return handle.select(
                        "SELECT * FROM awaited_runs WHERE subject = ? AND job = ? AND sequence = ?",
                        event.subject(),
                        job,
                        event.sequence())
                .map(AwaitedRuns::awaited)
                .findOne();
    }

    public void add(List<Awaited> awaited) {
        Sql.batch(
                handle,
                """
                INSERT INTO awaited_runs (job, subject, sequence, event, event_id, rerun, manual, since, counted_as_met)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
                """,
                awaited,
                one -> Sql.row(
                        one.job(),
                        one.event().subject(),
                        one.event().sequence(),
                        one.event().position(),
                        one.event().id(),
                        one.event().rerun(),
                        one.event().manual(),
                        one.since().toEpochMilli(),
                        Sql.texts(one.countedAsMet())));
    }

    public void remove(String job, EventRef event) {
        handle.execute(
                "DELETE FROM awaited_runs WHERE subject = ? AND job = ? AND sequence = ?",
                event.subject(),
                job,
                event.sequence());
    }

    /** Removes what a job awaited of each event's subject before that event, reruns aside. */
    void removeOlder(String job, List<EventRef> events) {
        Sql.batch(
                handle,
                "DELETE FROM awaited_runs WHERE subject = ? AND job = ? AND sequence < ? AND NOT rerun",
                events,
                event -> Sql.row(event.subject(), job, event.sequence()));
    }

    private static Awaited awaited(ResultSet row, StatementContext context) throws SQLException {
        return new Awaited(
                row.getString("job"), Runs.event(row), Sql.time(row, "since"), Sql.texts(row, "counted_as_met"));
    }
}
