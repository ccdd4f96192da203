package dev.landed.job;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import dev.landed.trigger.Reason;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What each job has done of each interval. It follows the runs, and outlives them. */
public final class JobIntervals {
    private final Handle handle;

    public enum State {
        OWED,
        RUNNING,
        DONE,
        FAILED,
        /** Nothing changed in it, or the job has {@code catch-up: latest} and ran for a later one. */
        SKIPPED,
        DISMISSED,
        /** Still owed, though no run is on its way. */
        CANCELLED;

        public boolean settled() {
            return this == DONE || this == SKIPPED || this == DISMISSED;
        }
    }

    /**
     * One job's part in one interval.
     *
     * @param event the id of the newest event that the job was given for it, or null if there was none
     * @param doneAt its first success
     */
    public record Entry(
            String subject,
            Instant end,
            String job,
            State state,
            Instant since,
            @Nullable String event,
            @Nullable Instant doneAt) {}

    public JobIntervals(Tx tx) {
        handle = tx.handle();
    }

    /** Of the intervals that end after one time and no later than another, oldest first. */
    public List<Entry> between(String subject, Instant after, Instant through) {
        return select(
                "subject = ? AND ends_at > ? AND ends_at <= ? ORDER BY ends_at, job",
                subject,
                after.toEpochMilli(),
                through.toEpochMilli());
    }

    public Optional<State> state(String job, String subject, Instant end) {
        return select("subject = ? AND ends_at = ? AND job = ?", subject, end.toEpochMilli(), job).stream()
                .map(Entry::state)
                .findFirst();
    }

    List<Entry> cancelled() {
        return select("state = 'cancelled' ORDER BY job, subject, ends_at");
    }

    /** Notes that a job is given these events, and returns those that count. A live one does not bring back what was dismissed. */
    List<EventRef> owe(String job, List<EventRef> events, Instant now) {
        List<EventRef> ofIntervals =
                events.stream().filter(event -> event.interval() != null).toList();
        int[] rows = Sql.batch(
                handle,
                """
    INSERT INTO job_intervals (subject, ends_at, job, state, since, sequence, event_id) VALUES (?, ?, ?, 'owed', ?, ?, ?)
    ON CONFLICT (subject, ends_at, job) DO UPDATE
    SET state = 'owed', since = excluded.since, sequence = excluded.sequence, event_id = excluded.event_id
    WHERE job_intervals.state != 'dismissed' OR ?
    """,
                ofIntervals,
                event -> Sql.row(
                        event.subject(),
                        Sql.millis(event.cutoff()),
                        job,
                        now.toEpochMilli(),
                        event.sequence(),
                        event.id(),
                        event.reason() == Reason.BACKFILL || event.reason() == Reason.MANUAL));
        Set<EventRef> dismissed = IntStream.range(0, rows.length)
                .filter(i -> rows[i] == 0)
                .mapToObj(ofIntervals::get)
                .collect(toSet());
        return dismissed.isEmpty()
                ? events
                : events.stream().filter(event -> !dismissed.contains(event)).toList();
    }

    /** A run speaks for its interval unless the job has been given a newer event of it. An earlier success still counts for a deadline. */
    void note(List<Run> runs, Instant now) {
        List<Run> ofIntervals =
                runs.stream().filter(run -> run.event().interval() != null).toList();
        Sql.batch(
                handle,
                """
    INSERT INTO job_intervals (subject, ends_at, job, state, since, sequence, event_id) VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (subject, ends_at, job) DO UPDATE SET state = excluded.state, since = excluded.since, event_id = excluded.event_id
    WHERE job_intervals.sequence <= excluded.sequence AND job_intervals.state != excluded.state
        AND NOT (excluded.state = 'cancelled' AND job_intervals.state = 'dismissed')
    """,
                ofIntervals,
                run -> Sql.row(
                        run.event().subject(),
                        Sql.millis(run.event().cutoff()),
                        run.job(),
                        Words.of(stateOf(run)),
                        now.toEpochMilli(),
                        run.event().sequence(),
                        run.event().id()));
        Sql.batch(
                handle,
                "UPDATE job_intervals SET done_at = ? WHERE subject = ? AND ends_at = ? AND job = ? AND done_at IS NULL",
                ofIntervals.stream()
                        .filter(run -> run.state() == RunState.SUCCEEDED)
                        .toList(),
                run -> Sql.row(
                        Sql.millis(run.endedAt()),
                        run.event().subject(),
                        Sql.millis(run.event().cutoff()),
                        run.job()));
    }

    /** With {@code catch-up: latest}, a success settles the intervals since the one before it. */
    void skipThoseBefore(Run success, Instant now) {
        handle.execute(
                """
    UPDATE job_intervals SET state = 'skipped', since = ?
    WHERE subject = ? AND job = ? AND ends_at < ? AND sequence < ? AND state IN ('owed', 'failed', 'cancelled')
        AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.event_id = job_intervals.event_id AND runs.job = job_intervals.job AND runs.state = 'waiting' AND past = 'backfill')
    """,
                now.toEpochMilli(),
                success.event().subject(),
                success.job(),
                Sql.millis(success.event().cutoff()),
                success.event().sequence());
    }

    void dismiss(String job, String subject, Instant end, Instant now) {
        handle.execute("""
    INSERT INTO job_intervals (subject, ends_at, job, state, since, sequence) VALUES (?, ?, ?, 'dismissed', ?, 0)
    ON CONFLICT (subject, ends_at, job) DO UPDATE SET state = 'dismissed', since = excluded.since
    """, subject, end.toEpochMilli(), job, now.toEpochMilli());
    }

    private static State stateOf(Run run) {
        return switch (run.state()) {
            case WAITING -> State.OWED;
            case STARTING, RUNNING -> State.RUNNING;
            case SUCCEEDED -> State.DONE;
            case FAILED, LOST -> State.FAILED;
            case SUPERSEDED -> State.SKIPPED;
            case CANCELLED -> State.CANCELLED;
        };
    }

    private List<Entry> select(String where, Object... values) {
        return Sql.query(
                handle,
                "SELECT * FROM job_intervals WHERE " + where,
                values,
                row -> new Entry(
                        row.getString("subject"),
                        Sql.time(row, "ends_at"),
                        row.getString("job"),
                        Words.parse(State.class, row.getString("state")),
                        Sql.time(row, "since"),
                        row.getString("event_id"),
                        Sql.timeOrNull(row, "done_at")));
    }
}
