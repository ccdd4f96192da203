package dev.landed.deadline;

import static java.util.stream.Collectors.toMap;

import dev.landed.problem.Problem;
import dev.landed.problem.ProblemKind;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** The deadlines that were missed. Each is a problem until it has ended, and then stays on the record of its interval. */
public final class MissedDeadlines {
    private static final String ORDER = " ORDER BY subject, job, tick";

    private final Tx tx;
    private final Handle handle;

    public MissedDeadlines(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    public List<MissedDeadline> open() {
        return handle.select("SELECT * FROM missed_deadlines WHERE ended_at IS NULL" + ORDER)
                .map(MissedDeadlines::missed)
                .list();
    }

    public List<MissedDeadline> open(Collection<String> subjects) {
        return Sql.byKeys(
                handle,
                "SELECT * FROM missed_deadlines WHERE ended_at IS NULL AND subject IN (<keys>)" + ORDER,
                subjects,
                MissedDeadlines::missed);
    }

    /** The newest tick for which each of these subjects, or one of its jobs, is still late. */
    public Map<String, Instant> newestOpenTicks(Collection<String> subjects) {
        return Sql.byKeys(
                        handle,
                        """
                SELECT * FROM (SELECT name AS subject, (SELECT max(tick) FROM missed_deadlines WHERE subject = name AND ended_at IS NULL) AS tick
                    FROM subjects WHERE name IN (<keys>)) AS newest WHERE tick IS NOT NULL
                """,
                        subjects,
                        (row, context) -> Map.entry(row.getString("subject"), Sql.time(row, "tick")))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** A subject's latest, open or ended, newest first. */
    public List<MissedDeadline> latest(String subject, int limit) {
        return handle.select(
                        "SELECT * FROM missed_deadlines WHERE subject = ? ORDER BY tick DESC, job LIMIT ?",
                        subject,
                        limit)
                .map(MissedDeadlines::missed)
                .list();
    }

    /** Adds new ones, of which some may have ended already. */
    public void add(Collection<MissedDeadline> missed) {
        Sql.batch(
                handle,
                "INSERT INTO missed_deadlines (subject, job, tick, due_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                missed,
                one -> Sql.row(
                        one.subject(),
                        job(one),
                        one.tick().toEpochMilli(),
                        one.dueAt().toEpochMilli()));
        new Problems(tx)
                .raise(missed.stream()
                        .map(one -> Problem.of(key(one), one.dueAt(), "", ""))
                        .toList());
        end(missed.stream().filter(one -> !one.open()).toList(), ProblemOutcome.RECOVERED);
    }

    public void end(Collection<MissedDeadline> ended, ProblemOutcome outcome) {
        Sql.batch(
                handle,
                "UPDATE missed_deadlines SET ended_at = ? WHERE subject = ? AND job = ? AND tick = ?",
                ended,
                one -> Sql.row(
                        Sql.millis(one.endedAt()),
                        one.subject(),
                        job(one),
                        one.tick().toEpochMilli()));
        new Problems(tx).end(ended.stream().map(MissedDeadlines::key).toList(), outcome);
    }

    /** A clock that was ahead has judged these too early. They will be judged again. */
    public void takeBackThoseDueAfter(Instant time) {
        new Problems(tx).endThose(ProblemKind.LATE, late -> late.since().isAfter(time), ProblemOutcome.REMOVED);
        handle.execute("DELETE FROM missed_deadlines WHERE due_at > ?", time.toEpochMilli());
    }

    private static Problem.Key key(MissedDeadline missed) {
        return new Problem.Key(ProblemKind.LATE, missed.subject(), job(missed), missed.tick());
    }

    /** A subject's, open or ended, for the ticks after one time and up to another. */
    public List<MissedDeadline> between(String subject, Instant after, Instant through) {
        return handle.select(
                        "SELECT * FROM missed_deadlines WHERE subject = ? AND tick > ? AND tick <= ?",
                        subject,
                        after.toEpochMilli(),
                        through.toEpochMilli())
                .map(MissedDeadlines::missed)
                .list();
    }

    private static String job(MissedDeadline missed) {
        return JudgedTicks.Owner.of(missed).storedJob();
    }

    private static MissedDeadline missed(ResultSet row, StatementContext context) throws SQLException {
        JudgedTicks.Owner owner = JudgedTicks.Owner.read(row);
        return new MissedDeadline(
                owner.subject(),
                owner.job(),
                Sql.time(row, "tick"),
                Sql.time(row, "due_at"),
                Sql.timeOrNull(row, "ended_at"));
    }
}
