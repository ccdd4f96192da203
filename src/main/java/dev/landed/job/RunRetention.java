package dev.landed.job;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;

/** What retention does about runs. An event and all of its runs stay or go together. */
public final class RunRetention {
    private RunRetention() {}

    /**
     * Those of the events that a run still needs: one that is active, or one of a configured job that waits or is the
     * job's newest run or newest success for a watched subject. A job with {@code after} looks for that success. A failure
     * that is still a problem stays too, so that it can be retried.
     */
    public static Set<Long> needed(Handle handle, List<Long> events, Predicate<String> configured) {
        record Use(long event, String job, RunState state, boolean newest) {}
        return Sql.byKeys(
                        handle,
                        """
                        SELECT runs.event, runs.job, runs.state, NOT runs.rerun AND runs.past = '' AND EXISTS (SELECT 1 FROM subjects WHERE subjects.name = runs.subject)
                            AND NOT EXISTS (SELECT 1 FROM runs AS later
                                WHERE later.subject = runs.subject AND later.job = runs.job AND later.sequence > runs.sequence
                                    AND NOT later.rerun AND later.past = '' AND (later.state = 'succeeded' OR runs.state != 'succeeded'))
                            OR EXISTS (SELECT 1 FROM problems WHERE name = runs.subject AND kind = 'job-failed' AND problems.job = runs.job
                                AND outcome IS NULL AND detail = runs.event_id) AS newest
                        FROM events JOIN runs ON runs.event_id = events.id AND runs.event = events.position
                        WHERE events.position IN (<keys>)
                        """,
                        events,
                        (row, context) -> new Use(
                                row.getLong("event"),
                                row.getString("job"),
                                Words.parse(RunState.class, row.getString("state")),
                                row.getBoolean("newest")))
                .stream()
                .filter(use -> use.state().active()
                        || (configured.test(use.job())
                                && (use.newest() || !use.state().ended())))
                .map(Use::event)
                .collect(toSet());
    }

    /**
     * Those of the events that one of these jobs must go on awaiting. It owes an interval until that is done, however
     * late its prerequisite is mended. And while it is away, it cannot get any run that it is due.
     */
    public static Set<Long> awaited(Handle handle, List<Long> events, Predicate<String> jobs, Predicate<String> away) {
        record Wait(long event, String job, boolean owed) {}
        return Sql.byKeys(
                        handle,
                        "SELECT event, job, ends_at IS NOT NULL AND NOT rerun AS owed FROM awaited_runs WHERE event IN (<keys>)",
                        events,
                        (row, context) -> new Wait(row.getLong("event"), row.getString("job"), row.getBoolean("owed")))
                .stream()
                .filter(one -> jobs.test(one.job()) && (one.owed() || away.test(one.job())))
                .map(Wait::event)
                .collect(toSet());
    }

    /** To be called before the events themselves are removed. */
    public static void remove(Tx tx, List<Long> events, Instant now) {
        List<Run> runs = Runs.ROW.byKeys(
                tx,
                "SELECT runs.* FROM events JOIN runs ON runs.event_id = events.id AND runs.event = events.position WHERE events.position IN (<keys>)",
                events);
        Sql.batch(tx.handle(), "DELETE FROM runs WHERE position = ?", runs, run -> Sql.row(run.position()));

        new JobIntervals(tx)
                .note(
                        runs.stream()
                                .filter(run -> !run.state().ended())
                                .map(run -> run.ended(RunState.CANCELLED, "", now))
                                .toList(),
                        now);
        // A job that was removed may come back, and must find a first run in what is left of its lines.
        new Runs(tx).lineUp(runs.stream().filter(run -> !run.state().ended()).toList(), now);
        Sql.byKeys(
                tx.handle(),
                "DELETE FROM awaited_runs WHERE event IN (<keys>) RETURNING event",
                events,
                (row, context) -> true);
    }
}
