package dev.landed.problem;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The one table of problems. Each feature raises its own, and ends them with an outcome, in the transaction that stores
 * what has happened. So only the code that sees a success can say that something has recovered.
 *
 * <pre>
 * (none) -> open     raise
 * open   -> (none)   end, before it was sent
 * open   -> sent     markSent, with the event that opens its alert
 * sent   -> ended    end
 * open   -> ended    end, of a failure that is to be sent all the same
 * ended  -> (none)   remove, with the event that closes its alert
 * </pre>
 */
public final class Problems {
    public static final StoredRow<Problem> ROW =
            new StoredRow<>("problems", "id", Problems::problem, "DELETE FROM problems");

    private static final String KEY = "name = ? AND kind = ? AND job = ? AND cutoff = ? AND outcome IS NULL";

    private final Tx tx;
    private final Handle handle;

    /** What a transaction that has raised or ended a problem tells those who listen for commits. */
    public record Changed() {}

    /**
     * A problem that has become an alert.
     *
     * @param event the position of its opening event
     * @param root the table that is its root cause, or empty
     */
    public record Sent(long id, long event, String root) {}

    public Problems(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    /** A problem that goes on keeps the time at which it began. */
    public void raise(Collection<Problem> problems) {
        noteChanges(Sql.batch(
                handle,
                """
                INSERT INTO problems (id, name, kind, job, cutoff, since, send_at, reason, detail)
                VALUES ((SELECT coalesce(max(id), 0) + 1 FROM problems), ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (name, kind, job, cutoff) WHERE outcome IS NULL
                DO UPDATE SET reason = excluded.reason, detail = excluded.detail
                WHERE problems.reason != excluded.reason OR problems.detail != excluded.detail
                """,
                problems,
                problem -> Sql.row(
                        problem.name(),
                        Words.of(problem.kind()),
                        problem.key().job(),
                        cutoff(problem.key()),
                        problem.since().toEpochMilli(),
                        problem.since().plus(problem.kind().delay()).toEpochMilli(),
                        problem.reason(),
                        // PostgreSQL's text cannot hold NUL, and a message may quote anything.
                        problem.detail().replace('\0', '?'))));
    }

    public void end(Collection<Problem.Key> keys, ProblemOutcome outcome) {
        Sql.batch(
                handle,
                "DELETE FROM problems WHERE event IS NULL AND " + KEY,
                keys.stream().filter(key -> !key.kind().sentEvenIfOver()).toList(),
                key -> Sql.row(key.name(), Words.of(key.kind()), key.job(), cutoff(key)));
        noteChanges(Sql.batch(
                handle,
                "UPDATE problems SET outcome = ? WHERE " + KEY,
                keys,
                key -> Sql.row(Words.of(outcome), key.name(), Words.of(key.kind()), key.job(), cutoff(key))));
    }

    /** Raises a problem or, with a null detail, says that it has recovered. */
    public void set(ProblemKind kind, String name, @Nullable String detail, Instant now) {
        if (detail == null) {
            end(List.of(new Problem.Key(kind, name)), ProblemOutcome.RECOVERED);
        } else {
            raise(List.of(Problem.of(kind, name, now, detail)));
        }
    }

    /** Ends the open problems of a kind that pass a test. */
    public void endThose(ProblemKind kind, Predicate<Problem> over, ProblemOutcome outcome) {
        end(open(kind).stream().filter(over).map(Problem::key).toList(), outcome);
    }

    /** In the order in which they were raised. */
    public List<Problem> open() {
        return select("outcome IS NULL ORDER BY id");
    }

    public List<Problem> open(ProblemKind kind) {
        return select("kind = ? AND outcome IS NULL ORDER BY id", Words.of(kind));
    }

    /** The open problems of these kinds that are about these names. */
    public List<Problem> open(Collection<String> names, ProblemKind... kinds) {
        return ROW.byKeys(
                tx,
                "SELECT * FROM problems WHERE outcome IS NULL AND name IN (<keys>) AND kind IN " + Sql.words(kinds),
                names);
    }

    public Optional<Problem> find(Problem.Key key) {
        return select(KEY, key.name(), Words.of(key.kind()), key.job(), cutoff(key)).stream()
                .findFirst();
    }

    public Optional<Problem> find(ProblemKind kind, String name) {
        return find(new Problem.Key(kind, name));
    }

    /**
     * Those of these kinds that have lasted and were not sent yet, from just after an id. One that has come back waits
     * until its earlier alert has closed.
     */
    public List<Problem> toSend(ProblemKind[] kinds, long after, Instant now, int limit) {
        return select("""
    event IS NULL AND id > ? AND send_at <= ? AND kind IN %s AND NOT EXISTS (
        SELECT 1 FROM problems AS earlier WHERE earlier.outcome IS NOT NULL AND earlier.name = problems.name
            AND earlier.kind = problems.kind AND earlier.job = problems.job AND earlier.cutoff = problems.cutoff AND earlier.id < problems.id)
    ORDER BY id LIMIT ?
    """.formatted(Sql.words(kinds)), after, now.toEpochMilli(), limit);
    }

    /** The alerts of which a subscriber has had no delivery, oldest first. */
    public List<Problem> unheardBy(String subscriber) {
        return select(
                "event IS NOT NULL AND NOT EXISTS (SELECT 1 FROM deliveries WHERE deliveries.event = problems.event AND subscriber = ?) ORDER BY event",
                subscriber);
    }

    /** Those that have ended, and either were sent or are of no kind that is to be. */
    public List<Problem> toClose(ProblemKind[] sentKinds, int limit) {
        return select(
                "outcome IS NOT NULL AND (event IS NOT NULL OR kind NOT IN " + Sql.words(sentKinds)
                        + ") ORDER BY name, kind, job, cutoff LIMIT ?",
                limit);
    }

    public List<Problem> withIds(Collection<Long> ids) {
        return ROW.byKeys(tx, "SELECT * FROM problems WHERE id IN (<keys>) ORDER BY id", ids);
    }

    public void markSent(Collection<Sent> sent) {
        Sql.batch(
                handle,
                "UPDATE problems SET event = ?, root = ? WHERE id = ?",
                sent,
                one -> Sql.row(one.event(), one.root(), one.id()));
    }

    public void remove(Collection<Problem> problems) {
        Sql.batch(handle, "DELETE FROM problems WHERE id = ?", problems, problem -> Sql.row(problem.id()));
    }

    private List<Problem> select(String where, Object... values) {
        return ROW.select(tx, "SELECT * FROM problems WHERE " + where, values);
    }

    private void noteChanges(int[] rows) {
        if (IntStream.of(rows).anyMatch(changed -> changed != 0)) {
            tx.written().addRecords(List.of(new Changed()));
        }
    }

    /** A key cannot hold NULL. */
    private static long cutoff(Problem.Key key) {
        return key.cutoff() == null ? 0 : key.cutoff().toEpochMilli();
    }

    private static Problem problem(ResultSet row) throws SQLException {
        long cutoff = row.getLong("cutoff");
        String outcome = row.getString("outcome");
        return new Problem(
                row.getLong("id"),
                new Problem.Key(
                        Words.parse(ProblemKind.class, row.getString("kind")),
                        row.getString("name"),
                        row.getString("job"),
                        cutoff == 0 ? null : Instant.ofEpochMilli(cutoff)),
                Sql.time(row, "since"),
                row.getString("reason"),
                row.getString("detail"),
                Sql.longOrNull(row, "event"),
                outcome == null ? null : Words.parse(ProblemOutcome.class, outcome));
    }
}
