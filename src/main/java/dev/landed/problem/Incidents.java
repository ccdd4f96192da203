package dev.landed.problem;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/** The incidents that are open. */
public final class Incidents {
    private final Handle handle;

    public Incidents(Tx tx) {
        handle = tx.handle();
    }

    public List<Incident> all() {
        return handle.select("SELECT * FROM incidents ORDER BY subject, problem")
                .map(Incidents::incident)
                .list();
    }

    public List<Incident> of(Collection<String> subjects) {
        return Sql.byKeys(handle, "SELECT * FROM incidents WHERE subject IN (<keys>)", subjects, Incidents::incident);
    }

    public Map<Problem, Integer> tally() {
        return handle.select("SELECT problem, count(*) AS incidents FROM incidents GROUP BY problem")
                .map((row, context) -> Map.entry(problem(row), row.getInt("incidents")))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    public void open(Collection<Incident> incidents) {
        Sql.batch(
                handle,
                "INSERT INTO incidents (subject, problem, since, detail) VALUES (?, ?, ?, ?)",
                incidents,
                incident -> Sql.row(
                        incident.subject(),
                        Words.of(incident.problem()),
                        incident.since().toEpochMilli(),
                        incident.detail()));
    }

    public void close(Collection<Incident> incidents) {
        Sql.batch(
                handle,
                "DELETE FROM incidents WHERE subject = ? AND problem = ?",
                incidents,
                incident -> Sql.row(incident.subject(), Words.of(incident.problem())));
    }

    private static Incident incident(ResultSet row, StatementContext context) throws SQLException {
        return new Incident(row.getString("subject"), problem(row), Sql.time(row, "since"), row.getString("detail"));
    }

    private static Problem problem(ResultSet row) throws SQLException {
        return Words.parse(Problem.class, row.getString("problem"));
    }
}
