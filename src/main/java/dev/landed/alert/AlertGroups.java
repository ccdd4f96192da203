package dev.landed.alert;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Words;
import dev.landed.problem.Problem;
import dev.landed.problem.ProblemOutcome;
import dev.landed.problem.Problems;
import dev.landed.store.Sql;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** One subscriber's open groups of alerts. A group is one incident in PagerDuty. */
public final class AlertGroups {
    private final Tx tx;
    private final Handle handle;
    private final String subscriber;

    /**
     * A group that has been told of.
     *
     * @param root the table that is the root cause, or empty if none is known
     * @param headline that of its first message
     * @param messages how many it has had
     * @param outcome a recovery, unless one of its alerts has closed otherwise
     */
    public record Group(
            String key, String root, Instant since, String headline, long messages, ProblemOutcome outcome) {}

    public AlertGroups(Tx tx, String subscriber) {
        this.tx = tx;
        handle = tx.handle();
        this.subscriber = subscriber;
    }

    public List<Group> all() {
        return select("");
    }

    /** Those whose last alert has closed. */
    List<Group> ended() {
        return select(
                "AND NOT EXISTS (SELECT 1 FROM grouped_alerts AS one WHERE one.subscriber = :subscriber AND one.group_key = alert_groups.group_key)");
    }

    /** The subscribers that have any. */
    static List<String> subscribers(Tx tx) {
        return tx.handle()
                .select("SELECT DISTINCT subscriber FROM alert_groups")
                .mapTo(String.class)
                .list();
    }

    /** Takes alerts that close out of every subscriber's groups. */
    static void leave(Tx tx, List<Problem> alerts) {
        Sql.batch(
                tx.handle(),
                """
    UPDATE alert_groups SET outcome = ?
    WHERE outcome = 'recovered' AND (subscriber, group_key) IN (SELECT subscriber, group_key FROM grouped_alerts WHERE event = ?)
    """,
                alerts.stream()
                        .filter(alert -> alert.outcome() != ProblemOutcome.RECOVERED)
                        .toList(),
                alert -> Sql.row(Words.of(requireNonNull(alert.outcome())), alert.event()));
        Sql.batch(tx.handle(), "DELETE FROM grouped_alerts WHERE event = ?", alerts, alert -> Sql.row(alert.event()));
    }

    /** The alerts that opened after an event's position and are in none of the groups, oldest first. */
    List<OpenAlert> ungrouped(long after) {
        return Sql.query(
                        handle,
                        """
    SELECT problems.*, (
        SELECT group_key FROM problems AS earlier JOIN grouped_alerts ON grouped_alerts.event = earlier.event AND subscriber = ?
        WHERE earlier.name = problems.name AND earlier.outcome IS NULL AND earlier.job = problems.job
            AND (earlier.kind = problems.kind OR (earlier.kind IN %1$s AND problems.kind IN %1$s))
        LIMIT 1) AS known_to
    FROM problems
    WHERE event > ? AND NOT EXISTS (SELECT 1 FROM grouped_alerts WHERE subscriber = ? AND grouped_alerts.event = problems.event)
    ORDER BY event
    """.formatted("('stale', 'suspended', 'not-visible')"),
                        new Object[] {subscriber, after, subscriber},
                        row -> {
                            String root = row.getString("root");
                            String knownTo = row.getString("known_to");
                            return Problems.ROW.read(tx, row).map(problem -> new OpenAlert(problem, root, knownTo));
                        })
                .stream()
                .flatMap(Optional::stream)
                .toList();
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
        Sql.insert(
                handle,
                "INSERT INTO grouped_alerts (subscriber, event, group_key) VALUES <rows>",
                joining,
                event -> Sql.row(subscriber, event, group.key()));
    }

    void remove(Collection<Group> groups) {
        for (String table : List.of("alert_groups", "grouped_alerts")) {
            Sql.batch(
                    handle,
                    "DELETE FROM " + table + " WHERE subscriber = ? AND group_key = ?",
                    groups,
                    group -> Sql.row(subscriber, group.key()));
        }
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
                        row.getLong("messages"),
                        Words.parse(ProblemOutcome.class, row.getString("outcome"))))
                .list();
    }
}
