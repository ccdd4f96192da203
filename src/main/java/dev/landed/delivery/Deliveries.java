package dev.landed.delivery;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.landed.base.json.DataJson;
import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Deliveries one by one: where each stands, and what came of its attempts. */
public final class Deliveries {
    public static final StoredRow<List<Delivery.Attempt>> ROW = new StoredRow<>(
            "deliveries", "position", Deliveries::recentAttempts, "UPDATE deliveries SET recent_attempts = '[]'");

    private static final int ATTEMPTS_KEPT = 10;

    private final Tx tx;
    private final Handle handle;

    /** To be tried again at {@code dueAt}, or sooner if the endpoint comes back, but never before {@code notBefore}. */
    public record Retry(EndedAttempt attempt, Instant dueAt, Instant notBefore) {}

    public Deliveries(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    public List<Delivery> at(Collection<Long> positions) {
        return Sql.byKeys(
                handle,
                "SELECT * FROM deliveries WHERE position IN (<keys>) ORDER BY position",
                positions,
                (row, context) -> delivery(row));
    }

    public List<Delivery> ofEvents(Collection<Long> events) {
        return Sql.byKeys(
                handle,
                "SELECT * FROM deliveries WHERE event IN (<keys>) ORDER BY event, position",
                events,
                (row, context) -> delivery(row));
    }

    /** Those of the events that were {@linkplain Outbox#narrow narrowed} to others than this subscriber. */
    public List<Long> meantForOthers(String subscriber, Collection<Long> events) {
        List<Long> narrowed = Sql.byKeys(
                handle,
                "SELECT position FROM events WHERE narrowed AND position IN (<keys>)",
                events,
                (row, context) -> row.getLong(1));
        List<Long> own = ofEvents(narrowed).stream()
                .filter(delivery -> delivery.subscriber().equals(subscriber))
                .map(Delivery::event)
                .toList();
        return narrowed.stream().filter(event -> !own.contains(event)).toList();
    }

    /** The positions of the events that are parked for a subscriber, oldest first. */
    List<Long> parkedEvents(String subscriber) {
        return handle
                .select("SELECT event FROM deliveries WHERE subscriber = ? AND status = 'parked'", subscriber)
                .mapTo(long.class)
                .list()
                .stream()
                .sorted()
                .toList();
    }

    public void deliver(List<EndedAttempt> attempts, Instant now) {
        new DeliveryStates(handle).deliver(attempts, now);
    }

    /** A delivery that was superseded while in flight stays so. */
    public void park(List<EndedAttempt> attempts, Instant now) {
        new DeliveryStates(handle).park(attempts, now);
    }

    public void retry(List<Retry> retries, Instant now) {
        new DeliveryStates(handle).retry(retries, now);
    }

    /** Drops the parked messages of groups of alerts that have recovered since. */
    void supersedeEndedGroups(String subscriber) {
        new DeliveryStates(handle).supersedeEndedGroups(subscriber);
    }

    /** The delivery's recent attempts with this one, as they are stored. */
    static String log(EndedAttempt ended) {
        List<Delivery.Attempt> earlier = ended.delivery().recentAttempts();
        ArrayNode log = DataJson.MAPPER.createArrayNode();
        List<Delivery.Attempt> attempts =
                new ArrayList<>(earlier.subList(Math.max(0, earlier.size() + 1 - ATTEMPTS_KEPT), earlier.size()));
        attempts.add(new Delivery.Attempt(
                ended.at(), ended.delivered(), ended.outcome().detail()));
        for (Delivery.Attempt attempt : attempts) {
            log.addObject()
                    .put("at", attempt.at().toEpochMilli())
                    .put("succeeded", attempt.succeeded())
                    .put("detail", attempt.detail());
        }
        return log.toString();
    }

    private static List<Delivery.Attempt> recentAttempts(ResultSet row) throws SQLException {
        return row.getInt("attempts") == 0
                ? List.of()
                : Sql.json(row, "recent_attempts")
                        .valueStream()
                        .map(node -> new Delivery.Attempt(
                                Instant.ofEpochMilli(node.get("at").asLong()),
                                node.get("succeeded").asBoolean(),
                                node.get("detail").asText()))
                        .toList();
    }

    /** Its log of attempts is only for people, so a delivery goes on without one that is damaged. */
    private Delivery delivery(ResultSet row) throws SQLException {
        return new Delivery(
                row.getLong("position"),
                row.getLong("event"),
                row.getString("subscriber"),
                row.getString("subject"),
                Words.parse(Delivery.Status.class, row.getString("status")),
                row.getBoolean("by_hand"),
                Sql.timeOrNull(row, "due_at"),
                Sql.timeOrNull(row, "trying_since"),
                row.getInt("attempts"),
                ROW.read(tx, row).orElse(List.of()));
    }
}
