package dev.landed.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Jobs' runs. {@code RunLifecycle} decides what is written here. */
public final class Runs {
    public static final StoredRow<Run> ROW = new StoredRow<>(
            "runs",
            "position",
            Runs::run,
            "UPDATE runs SET state = 'cancelled', origin = 'event', attempts = '[]', due_at = NULL");

    private static final String ACTIVE = "state IN ('starting', 'running')";

    private static final String DUE = "job = ? AND due_at IS NOT NULL AND due_at <= ?";
    private static final String LIVE = "NOT rerun AND origin = 'event' AND past = ''";
    private static final String PAST = "origin = 'event' AND past != ''";

    private final Handle handle;
    private final Tx tx;

    /** How many of a job's runs wait, and since when the one that has waited longest has. */
    public record Line(int waiting, @Nullable Instant oldest) {}

    public Runs(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    public Optional<Run> at(long position) {
        return select("position = ?", position).stream().findFirst();
    }

    public Optional<Run> find(String job, String eventId) {
        return select("event_id = ? AND job = ?", eventId, job).stream().findFirst();
    }

    public List<Run> ofEvents(Collection<String> ids) {
        return ROW.byKeys(tx, "SELECT * FROM runs WHERE event_id IN (<keys>) ORDER BY position", ids);
    }

    /** Newest first. */
    public List<Run> search(RunSearch search, int limit) {
        List<Object> values = new ArrayList<>();
        String where = search.where(values);
        values.add(limit);
        return select(where + " ORDER BY position DESC LIMIT ?", values.toArray());
    }

    /** A job's failed runs that an open problem names, oldest first, from just after a position. */
    List<Run> openFailures(String job, long after, int limit) {
        // "+ 0" keeps SQLite from walking all of the job's runs for the sake of their order.
        return select("""
                event_id IN (SELECT detail FROM problems WHERE kind = 'job-failed' AND outcome IS NULL AND problems.job = ?)
                    AND job = ? AND state = 'failed' AND position + 0 > ? ORDER BY position + 0 LIMIT ?
                """, job, job, after, limit);
    }

    /** The runs of every job that are starting or running. */
    public List<Run> active() {
        return select(ACTIVE + " ORDER BY job, subject");
    }

    public int countActive(String job) {
        return (int) Sql.number(handle, "SELECT count(*) FROM runs WHERE job = ? AND " + ACTIVE, job);
    }

    public long countWaitingIntervals(String job) {
        return handle.select(
                        "SELECT count(*) FROM runs WHERE job = ? AND state = 'waiting' AND ends_at IS NOT NULL", job)
                .mapTo(long.class)
                .one();
    }

    public Line line(String job) {
        return handle.select(
                        "SELECT count(*) AS waiting, min(queued_at) AS oldest FROM runs WHERE job = ? AND state = 'waiting'",
                        job)
                .map((row, context) -> new Line(row.getInt("waiting"), Sql.timeOrNull(row, "oldest")))
                .one();
    }

    /** The subjects whose next run of a job may start, each with that run's {@code due_at} or {@code queued_at}. */
    Map<String, Instant> dueSubjects(String job, StartHolds holds, String column, Instant now) {
        return earliest(
                column, DUE + " AND " + holds.passed(), values(List.of(job, now.toEpochMilli()), holds.values()));
    }

    /** The jobs that have a run which is next in its subject's line. */
    List<String> jobsInLine() {
        return handle.select("SELECT DISTINCT job FROM runs WHERE due_at IS NOT NULL")
                .mapTo(String.class)
                .list();
    }

    /** The triggers of the runs that are next in their subjects' lines. */
    List<String> triggersInLine(String job) {
        return handle.select("SELECT DISTINCT trigger_name FROM runs WHERE job = ? AND due_at IS NOT NULL", job)
                .mapTo(String.class)
                .list();
    }

    /** As {@link #dueSubjects}, for the subjects that have an active attempt. */
    public Map<String, Instant> activeSubjects(String job) {
        return earliest("queued_at", "job = ? AND " + ACTIVE, job);
    }

    /** The waiting runs that these subjects have of a job. */
    public List<Run> waiting(String job, Collection<String> subjects) {
        return ROW.byKeys(
                tx,
                "SELECT * FROM runs WHERE job = ? AND state = 'waiting' AND subject IN (<keys>) ORDER BY subject, sequence",
                List.of(job),
                subjects);
    }

    /** The runs that are next in their subjects' lines and may start, the longest waiting first. */
    public List<Run> due(String job, StartHolds holds, Instant now, int limit) {
        return select(
                DUE + " AND " + holds.passed() + " ORDER BY due_at, position LIMIT ?",
                values(List.of(job, now.toEpochMilli()), holds.values(), List.of(limit)));
    }

    /** For subjects whose hold has ended. The time for which it lasted must not count against a worker. */
    public void dueFromNow(Collection<String> subjects, Instant now) {
        Sql.batch(
                handle,
                "UPDATE runs SET due_at = ? WHERE subject = ? AND state = 'waiting' AND due_at < ?",
                subjects,
                subject -> Sql.row(now.toEpochMilli(), subject, now.toEpochMilli()));
    }

    /** For each of these jobs that has a run in line, when the first may start. */
    public Map<String, Instant> nextDue(Collection<String> jobs) {
        return Sql.byKeys(
                        handle,
                        "SELECT job, min(due_at) AS due FROM runs WHERE job IN (<keys>) AND due_at IS NOT NULL GROUP BY job",
                        jobs,
                        (row, context) -> Map.entry(row.getString("job"), Sql.time(row, "due")))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The run for a subject's newest live event. */
    public Optional<Run> newest(String job, String subject) {
        return newest("", job, subject);
    }

    Optional<Run> newestSuccess(String job, String subject) {
        return newest("AND state = 'succeeded'", job, subject);
    }

    /** A job's runs for an event's interval, oldest first. */
    List<Run> ofInterval(String job, EventRef event) {
        return endingAt(job, event.subject(), requireNonNull(event.cutoff()));
    }

    /** The success that has done this event's work with newer data, if there is one. */
    public Optional<Run> overtaking(Job job, EventRef event) {
        return (job.takesAlone(event)
                        ? ofInterval(job.name(), event).stream().filter(run -> run.state() == RunState.SUCCEEDED)
                        : newestSuccess(job.name(), event.subject()).stream())
                .filter(success -> success.event().newerThan(event))
                .reduce((earlier, later) -> later);
    }

    public boolean backfillWaits(String job, String subject) {
        return !select("job = ? AND subject = ? AND state = 'waiting' AND past = 'backfill' LIMIT 1", job, subject)
                .isEmpty();
    }

    Optional<Run> newestOutcome(String job, String subject) {
        // A run that was superseded while it waited for a retry has had an outcome too.
        return newest(
                "AND (state IN ('succeeded', 'failed', 'lost', 'cancelled') OR (state = 'superseded' AND attempts != '[]'))",
                job,
                subject);
    }

    /** The run for a subject's newest event, be that a rerun or one of a past interval. */
    Optional<Run> newestOfAnyKind(String job, String subject) {
        return select("subject = ? AND job = ? ORDER BY sequence DESC LIMIT 1", subject, job).stream()
                .findFirst();
    }

    /** A job's runs for the interval that ends at a time, oldest first. */
    public List<Run> endingAt(String job, String subject, Instant end) {
        return select("subject = ? AND job = ? AND ends_at = ? ORDER BY sequence", subject, job, end.toEpochMilli());
    }

    /** Stores runs, new or changed, and then puts the lines that they are in back in order. */
    public void save(List<Run> runs, Instant now) {
        Sql.batch(
                handle,
                """
                INSERT INTO runs (%s, position, job, trigger_name, origin,
                    state, queued_at, due_at, not_before, ended_at, failures_in_a_row, note, attempts)
                VALUES (%s, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (position) DO UPDATE SET origin = excluded.origin, state = excluded.state,
                    queued_at = excluded.queued_at, due_at = excluded.due_at, not_before = excluded.not_before,
                    ended_at = excluded.ended_at, failures_in_a_row = excluded.failures_in_a_row, note = excluded.note,
                    attempts = excluded.attempts
                """.formatted(EventRef.COLUMNS, EventRef.MARKS),
                runs,
                run -> run.event()
                        .row(
                                run.position(),
                                run.job(),
                                run.event().trigger(),
                                Words.of(run.origin()),
                                Words.of(run.state()),
                                run.queuedAt().toEpochMilli(),
                                Sql.millis(run.dueAt()),
                                run.notBefore().toEpochMilli(),
                                Sql.millis(run.endedAt()),
                                run.failuresInARow(),
                                run.note(),
                                AttemptFormat.write(run.attempts())));
        lineUp(runs, now);
        tx.written().addRecords(runs);
    }

    /**
     * While a subject has an active attempt, none of its runs is due. Otherwise its first is, from now: so subjects take
     * turns. What an operator has retried or rerun has a line of its own, and waits for no retry's delay. Past intervals
     * have a third, which stands still while a live run is ready.
     */
    void lineUp(List<Run> runs, Instant now) {
        // "+ 0" keeps SQLite off the index of all due runs, which it would walk for each one.
        Sql.batch(
                handle,
                "UPDATE runs SET due_at = NULL WHERE job = ? AND subject = ? AND state = 'waiting' AND due_at + 0 IS NOT NULL",
                runs.stream().filter(run -> run.state().active()).toList(),
                run -> Sql.row(run.job(), run.event().subject()));
        List<List<String>> lines = runs.stream()
                .filter(run -> !run.state().active())
                .map(run -> List.of(run.job(), run.event().subject()))
                .distinct()
                .toList();
        long time = now.toEpochMilli();
        List<List<String>> withIntervals = runs.stream()
                .filter(run -> !run.state().active() && run.event().interval() != null)
                .map(run -> List.of(run.job(), run.event().subject()))
                .distinct()
                .toList();
        for (String line : List.of(LIVE, "(rerun OR origin != 'event')", PAST)) {
            Sql.batch(
                    handle,
                    """
                    UPDATE runs SET due_at = CASE WHEN not_before > ? THEN not_before ELSE ? END
                    WHERE due_at IS NULL AND position = (SELECT position FROM runs
                            WHERE job = ? AND subject = ? AND state = 'waiting' AND %s ORDER BY sequence LIMIT 1)
                        AND NOT EXISTS (SELECT 1 FROM runs WHERE job = ? AND subject = ? AND %s)
                    """.formatted(line, ACTIVE),
                    line.equals(PAST) ? withIntervals : lines,
                    key -> Sql.row(time, time, key.get(0), key.get(1), key.get(0), key.get(1)));
        }
        Sql.batch(
                handle,
                """
    UPDATE runs SET due_at = NULL WHERE job = ? AND subject = ? AND state = 'waiting' AND due_at + 0 IS NOT NULL AND %s
        AND EXISTS (SELECT 1 FROM runs WHERE job = ? AND subject = ? AND state = 'waiting' AND %s AND due_at + 0 <= ?)
    """.formatted(PAST, LIVE),
                withIntervals,
                key -> Sql.row(key.get(0), key.get(1), key.get(0), key.get(1), time));
    }

    /** After rows were changed by hand, which may have left a line with no first run. */
    public void lineUpAll(Instant now) {
        lineUp(select("state = 'waiting' AND due_at IS NULL"), now);
    }

    private Optional<Run> newest(String condition, String job, String subject) {
        return select(
                        "subject = ? AND job = ? AND NOT rerun AND past = '' " + condition
                                + " ORDER BY sequence DESC LIMIT 1",
                        subject,
                        job)
                .stream()
                .findFirst();
    }

    private Map<String, Instant> earliest(String column, String where, Object... values) {
        return handle.select("SELECT subject, " + column + " FROM runs WHERE " + where, values)
                .map((row, context) -> Map.entry(row.getString("subject"), Sql.time(row, column)))
                .collect(toMap(
                        Map.Entry::getKey,
                        Map.Entry::getValue,
                        (one, other) -> one.isBefore(other) ? one : other,
                        TreeMap::new));
    }

    private static Object[] values(List<?>... parts) {
        return Stream.of(parts).flatMap(List::stream).toArray();
    }

    private List<Run> select(String where, Object... values) {
        return ROW.select(tx, "SELECT * FROM runs WHERE " + where, values);
    }

    static Run run(ResultSet row) throws SQLException {
        return new Run(
                row.getLong("position"),
                row.getString("job"),
                EventRef.read(row),
                Words.parse(Run.Origin.class, row.getString("origin")),
                Words.parse(RunState.class, row.getString("state")),
                Sql.time(row, "queued_at"),
                Sql.timeOrNull(row, "due_at"),
                Sql.time(row, "not_before"),
                Sql.timeOrNull(row, "ended_at"),
                row.getInt("failures_in_a_row"),
                row.getString("note"),
                AttemptFormat.read(Sql.json(row, "attempts")));
    }
}
