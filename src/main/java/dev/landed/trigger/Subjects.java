package dev.landed.trigger;

import static java.util.stream.Collectors.toMap;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** The state of every subject that is being watched. */
public final class Subjects {
    public static final StoredRow<SubjectState> ROW =
            new StoredRow<>("subjects", "name", Subjects::subject, "DELETE FROM subjects");

    private final Tx tx;
    private final Handle handle;

    /** How many of a trigger's subjects are in a state, and since when the longest has been. */
    public record Tally(String trigger, State state, int subjects, Instant oldest) {}

    public Subjects(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    public List<String> names() {
        return handle.select("SELECT name FROM subjects ORDER BY name")
                .mapTo(String.class)
                .list();
    }

    public List<String> namesIn(State state) {
        return handle.select("SELECT name FROM subjects WHERE state = ? ORDER BY name", Words.of(state))
                .mapTo(String.class)
                .list();
    }

    /** The state of every subject, or of one trigger's, in the order of their names. */
    public Map<String, State> states(@Nullable String trigger) {
        Query query = trigger == null
                ? handle.select("SELECT name, state FROM subjects ORDER BY name")
                : handle.select("SELECT name, state FROM subjects WHERE trigger_name = ? ORDER BY name", trigger);
        Map<String, State> states = new LinkedHashMap<>();
        query.map((row, context) -> Map.entry(row.getString("name"), state(row)))
                .forEach(row -> states.put(row.getKey(), row.getValue()));
        return states;
    }

    public Map<String, SubjectState> of(Collection<String> subjects) {
        return ROW.byKeys(tx, "SELECT * FROM subjects WHERE name IN (<keys>)", subjects).stream()
                .collect(toMap(SubjectState::subject, state -> state));
    }

    public List<Tally> tally() {
        return handle.select(
                        "SELECT trigger_name, state, count(*) AS subjects, min(since) AS oldest FROM subjects GROUP BY state, trigger_name")
                .map((row, context) -> new Tally(
                        row.getString("trigger_name"), state(row), row.getInt("subjects"), Sql.time(row, "oldest")))
                .list();
    }

    public void save(Collection<SubjectState> states) {
        Sql.batch(
                handle,
                """
                INSERT INTO subjects (name, trigger_name, state, since, blockers, detail, interrupted_state, interrupted_since)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (name) DO UPDATE SET state = excluded.state, since = excluded.since, blockers = excluded.blockers,
                    detail = excluded.detail, interrupted_state = excluded.interrupted_state, interrupted_since = excluded.interrupted_since
                """,
                states,
                state -> Sql.row(
                        state.subject(),
                        Subject.triggerOf(state.subject()),
                        Words.of(state.state()),
                        state.since().toEpochMilli(),
                        Sql.texts(state.blockers()),
                        state.detail(),
                        state.interrupted() == null
                                ? null
                                : Words.of(state.interrupted().state()),
                        state.interrupted() == null
                                ? null
                                : state.interrupted().since().toEpochMilli()));
    }

    /** Takes subjects out of the listings. Their cursors stay. */
    public void remove(Collection<String> subjects) {
        Sql.batch(handle, "DELETE FROM subjects WHERE name = ?", subjects, Sql::row);
    }

    private static SubjectState subject(ResultSet row) throws SQLException {
        String interrupted = row.getString("interrupted_state");
        return new SubjectState(
                row.getString("name"),
                Words.parse(State.class, row.getString("state")),
                Sql.time(row, "since"),
                Sql.texts(row, "blockers"),
                row.getString("detail"),
                interrupted == null
                        ? null
                        : new SubjectState.Hold(
                                Words.parse(State.class, interrupted), Sql.time(row, "interrupted_since")));
    }

    /** For the listings, which read nothing else of a row. */
    private static State state(ResultSet row) throws SQLException {
        try {
            return Words.parse(State.class, row.getString("state"));
        } catch (IllegalArgumentException damaged) {
            return State.BROKEN;
        }
    }
}
