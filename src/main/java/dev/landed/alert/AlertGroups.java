package dev.landed.alert;

import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** One subscriber's open groups of alerts. A group is one incident in PagerDuty. */
public final class AlertGroups {
    private final Handle handle;
    private final String subscriber;

    /**
     * A group that has been told of.
     *
     * @param root the table that is the root cause, or empty if none is known
     * @param headline that of its first message
     * @param messages how many it has had
     */
    public record Group(String key, String root, Instant since, String headline, long messages) {}

    public AlertGroups(Tx tx, String subscriber) {
        handle = tx.handle();
        this.subscriber = subscriber;
    }

    public List<Group> all() {
        return select("");
    }

    /** Those whose last alert has closed. */
    public List<Group> ended() {
        return select("""
                AND group_key NOT IN (
                    SELECT group_key FROM grouped_alerts JOIN alerts ON alerts.event = grouped_alerts.event WHERE subscriber = :subscriber)
                """);
    }

    /** The key of a group that has an open alert of each subject, table and scope. */
    public Map<String, String> keysByAlertSubject() {
        return handle.select(
                        "SELECT subject, min(group_key) AS group_key FROM grouped_alerts JOIN alerts ON alerts.event = grouped_alerts.event WHERE subscriber = ? GROUP BY subject",
                        subscriber)
                .map((row, context) -> Map.entry(row.getString("subject"), row.getString("group_key")))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    /** Stores a group, with the positions of the opening events that join it. */
    public void save(Group group, Collection<Long> joining) {
        handle.execute(
                """
                INSERT INTO alert_groups (subscriber, group_key, root, since, headline, messages) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (subscriber, group_key) DO UPDATE SET root = excluded.root, messages = excluded.messages
                """,
                subscriber,
                group.key(),
                group.root(),
                group.since().toEpochMilli(),
                group.headline(),
                group.messages());
        Sql.batch(
                handle,
                "INSERT INTO grouped_alerts (subscriber, event, group_key) VALUES (?, ?, ?)",
                joining,
                event -> Sql.row(subscriber, event, group.key()));
    }

    /** Removes these groups, and takes the alerts that have closed out of all. */
    public void remove(Collection<Group> groups) {
        Sql.batch(
                handle,
                "DELETE FROM alert_groups WHERE subscriber = ? AND group_key = ?",
                groups,
                group -> Sql.row(subscriber, group.key()));
        handle.execute(
                "DELETE FROM grouped_alerts WHERE subscriber = ? AND NOT EXISTS (SELECT 1 FROM alerts WHERE alerts.event = grouped_alerts.event)",
                subscriber);
    }

    private List<Group> select(String condition) {
        return handle.select("SELECT * FROM alert_groups WHERE subscriber = :subscriber " + condition
                        + " ORDER BY since, group_key")
                .bind("subscriber", subscriber)
                .map((row, context) -> new Group(
                        row.getString("group_key"),
                        row.getString("root"),
                        Sql.time(row, "since"),
                        row.getString("headline"),
                        row.getLong("messages")))
                .list();
    }
}
