package dev.landed.store;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.text.Words;
import dev.landed.trigger.State;
import dev.landed.trigger.Subject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The standing of every subject that is being watched. */
public final class Subjects {
    private final Handle handle;

    /** How many of a trigger's subjects are in a state, and since when the longest has been. */
    public record Tally(String trigger, State state, int subjects, Instant oldest) {}

    Subjects(Handle handle) {
        this.handle = handle;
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
        return Sql.byKeys(handle, "SELECT * FROM subjects WHERE name IN (<keys>)", subjects, Subjects::standing)
                .stream()
                .collect(toMap(SubjectState::subject, standing -> standing));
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
                INSERT INTO subjects (name, trigger_name, state, since, blockers) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (name) DO UPDATE SET state = excluded.state, since = excluded.since, blockers = excluded.blockers
                """,
                states,
                standing -> Sql.row(
                        standing.subject(),
                        Subject.triggerOf(standing.subject()),
                        Words.of(standing.state()),
                        standing.since().toEpochMilli(),
                        Sql.JSON.valueToTree(standing.blockers()).toString()));
    }

    /** Takes subjects out of the listings. Their cursors stay. */
    public void remove(Collection<String> subjects) {
        Sql.batch(handle, "DELETE FROM subjects WHERE name = ?", subjects, Sql::row);
    }

    private static SubjectState standing(ResultSet row, StatementContext context) throws SQLException {
        List<String> blockers =
                Sql.json(row, "blockers").valueStream().map(JsonNode::asText).toList();
        return new SubjectState(row.getString("name"), state(row), Sql.time(row, "since"), blockers);
    }

    private static State state(ResultSet row) throws SQLException {
        return Words.parse(State.class, row.getString("state"));
    }
}
