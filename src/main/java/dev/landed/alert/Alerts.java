package dev.landed.alert;

import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The alerts that are open, and the holds that will become alerts if they last. */
public final class Alerts {
    private final Handle handle;

    /**
     * What makes an alert one alert.
     *
     * @param subject a subject's name, or the subject of a table's or a scope's health events
     * @param job empty if the problem is no job's
     * @param occasion the missed tick or the start of the incident; otherwise the epoch
     */
    public record Key(String subject, String problem, String job, Instant occasion) {}

    /** An alert. {@code event} is the position of its opening event, which retention keeps; null until it opens. */
    public record Alert(Key key, Instant since, @Nullable Long event) {}

    public Alerts(Tx tx) {
        handle = tx.handle();
    }

    public Map<Key, Alert> all() {
        Map<Key, Alert> all = new LinkedHashMap<>();
        handle.select("SELECT * FROM alerts ORDER BY subject, problem, job, occasion")
                .map(Alerts::alert)
                .forEach(alert -> all.put(alert.key(), alert));
        return all;
    }

    /** How many are open, by problem. */
    public Map<String, Integer> tally() {
        return handle.select("SELECT problem, count(*) AS open FROM alerts WHERE event IS NOT NULL GROUP BY problem")
                .map((row, context) -> Map.entry(row.getString("problem"), row.getInt("open")))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    /** The opening events that a subscriber has no delivery of, oldest first. */
    public List<StoredEvent> unheardBy(String subscriber) {
        return openingsNotIn("deliveries", subscriber);
    }

    /** The opening events that are in none of a subscriber's groups, oldest first. */
    public List<StoredEvent> ungroupedFor(String subscriber) {
        return openingsNotIn("grouped_alerts", subscriber);
    }

    public void save(Collection<Alert> alerts) {
        Sql.batch(handle, """
                INSERT INTO alerts (subject, problem, job, occasion, since, event) VALUES (?, ?, ?, ?, ?, CAST(? AS BIGINT))
                ON CONFLICT (subject, problem, job, occasion) DO UPDATE SET event = excluded.event
                """, alerts, alert -> {
            Key key = alert.key();
            return Sql.row(
                    key.subject(),
                    key.problem(),
                    key.job(),
                    key.occasion().toEpochMilli(),
                    alert.since().toEpochMilli(),
                    alert.event());
        });
    }

    public void remove(Collection<Key> keys) {
        Sql.batch(
                handle,
                "DELETE FROM alerts WHERE subject = ? AND problem = ? AND job = ? AND occasion = ?",
                keys,
                key -> Sql.row(
                        key.subject(), key.problem(), key.job(), key.occasion().toEpochMilli()));
    }

    private List<StoredEvent> openingsNotIn(String table, String subscriber) {
        return handle.select("""
                        SELECT events.* FROM alerts JOIN events ON events.position = alerts.event
                        WHERE NOT EXISTS (SELECT 1 FROM %s AS told WHERE told.event = alerts.event AND told.subscriber = ?)
                        ORDER BY alerts.event
                        """.formatted(table), subscriber)
                .map(Events::stored)
                .list();
    }

    private static Alert alert(ResultSet row, StatementContext context) throws SQLException {
        return new Alert(
                new Key(
                        row.getString("subject"),
                        row.getString("problem"),
                        row.getString("job"),
                        Sql.time(row, "occasion")),
                Sql.time(row, "since"),
                Sql.longOrNull(row, "event"));
    }
}
