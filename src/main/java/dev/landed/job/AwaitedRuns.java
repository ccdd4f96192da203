package dev.landed.job;

import static java.util.Objects.requireNonNull;

import dev.landed.event.CatchUp;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The events for which a job with {@code after} has no run yet, since its prerequisites have not succeeded. */
public final class AwaitedRuns {
    public static final StoredRow<Awaited> ROW = new StoredRow<>(
            "awaited_runs", "event_id", AwaitedRuns::awaited, "UPDATE awaited_runs SET counted_as_met = '[]'");

    private final Tx tx;
    private final Handle handle;

    /** One job and event. {@code countedAsMet} are the prerequisites that a rerun left out. */
    public record Awaited(String job, EventRef event, Instant since, List<String> countedAsMet) {}

    public AwaitedRuns(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    /** A job that waits for an event whose run of an earlier job was cancelled, at {@code since}. */
    record BehindCancelled(String job, String subject, String event, String prerequisite, Instant since) {}

    List<BehindCancelled> behindCancelledRuns() {
        return handle.select("""
                SELECT awaited.job, awaited.subject, awaited.event_id, runs.job AS prerequisite, runs.ended_at
                FROM runs JOIN awaited_runs AS awaited ON awaited.event = runs.event
                WHERE runs.ends_at IS NULL AND runs.state = 'cancelled' AND runs.state NOT IN ('succeeded', 'superseded') ORDER BY runs.position
                """)
                .map((row, context) -> new BehindCancelled(
                        row.getString("job"),
                        row.getString("subject"),
                        row.getString("event_id"),
                        row.getString("prerequisite"),
                        Sql.time(row, "ended_at")))
                .list();
    }

    public void removeBehindCancelledRuns(String job, String subject) {
        handle.execute(
                "DELETE FROM awaited_runs WHERE subject = ? AND job = ? AND event_id IN (SELECT event_id FROM runs WHERE subject = ? AND state = 'cancelled')",
                subject,
                job,
                subject);
    }

    public List<Awaited> all() {
        return ROW.select(tx, "SELECT * FROM awaited_runs ORDER BY subject, job, sequence");
    }

    public List<Awaited> ofSubject(String subject) {
        return ROW.select(tx, "SELECT * FROM awaited_runs WHERE subject = ? ORDER BY job, sequence", subject);
    }

    public Optional<Awaited> find(String job, EventRef event) {
        return ROW
                .select(
                        tx,
                        "SELECT * FROM awaited_runs WHERE subject = ? AND job = ? AND sequence = ?",
                        event.subject(),
                        job,
                        event.sequence())
                .stream()
                .findFirst();
    }

    public void add(List<Awaited> awaited) {
        Sql.batch(
                handle,
                """
                INSERT INTO awaited_runs (%s, job, since, counted_as_met) VALUES (%s, ?, ?, ?) ON CONFLICT DO NOTHING
                """.formatted(EventRef.COLUMNS, EventRef.MARKS),
                awaited,
                one -> one.event().row(one.job(), one.since().toEpochMilli(), Sql.texts(one.countedAsMet())));
    }

    public void remove(String job, EventRef event) {
        handle.execute(
                "DELETE FROM awaited_runs WHERE subject = ? AND job = ? AND sequence = ?",
                event.subject(),
                job,
                event.sequence());
    }

    /** What a job awaits of an event's interval, reruns aside. */
    List<Awaited> ofInterval(String job, EventRef event) {
        return ROW.select(
                tx,
                "SELECT * FROM awaited_runs WHERE subject = ? AND job = ? AND ends_at = ? AND NOT rerun ORDER BY sequence",
                event.subject(),
                job,
                requireNonNull(event.cutoff()).toEpochMilli());
    }

    /** Removes what a job awaited that these events {@linkplain Job#replaces replace}. */
    void removeOlder(Job job, List<EventRef> events) {
        String older = "DELETE FROM awaited_runs WHERE subject = ? AND job = ? AND sequence < ? AND ";
        Sql.batch(
                handle,
                older + "ends_at = ? AND (? OR " + (job.catchUp() == CatchUp.ALL ? "past != ''" : "NOT rerun") + ")",
                events.stream().filter(job::takesAlone).toList(),
                event -> Sql.row(
                        event.subject(),
                        job.name(),
                        event.sequence(),
                        Sql.millis(event.cutoff()),
                        event.reason().ofThePast()));
        if (job.catchUp() == CatchUp.ALL) {
            return;
        }
        Sql.batch(
                handle,
                older + "NOT rerun AND " + (job.catchUp() == CatchUp.LATEST ? "past != 'backfill'" : "ends_at IS NULL"),
                events.stream().filter(event -> !job.takesAlone(event)).toList(),
                event -> Sql.row(event.subject(), job.name(), event.sequence()));
    }

    private static Awaited awaited(ResultSet row) throws SQLException {
        return new Awaited(
                row.getString("job"), EventRef.read(row), Sql.time(row, "since"), Sql.texts(row, "counted_as_met"));
    }
}
