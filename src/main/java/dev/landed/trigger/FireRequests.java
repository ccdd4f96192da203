package dev.landed.trigger;

import static java.util.stream.Collectors.toSet;

import dev.landed.base.text.Words;
import dev.landed.store.Sql;
import dev.landed.store.StoredRow;
import dev.landed.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What operators have asked for with {@code landed fire}, and the leader's answers. */
public final class FireRequests {
    public static final StoredRow<StoredRequest> ROW =
            new StoredRow<>("fire_requests", "id", FireRequests::request, "DELETE FROM fire_requests");

    private static final String OPEN = "progress IN ('pending', 'checking')";

    /** Whoever asked has stopped waiting by then, and would not expect a job to start. */
    private static final Duration EXPIRES_AFTER = Duration.ofMinutes(5);

    private final Handle handle;
    private final Tx tx;

    public enum Progress {
        /** The leader has yet to look at it. */
        PENDING,
        CHECKING,
        FIRED,
        HELD,
        /** No leader took it up in time, or its subject is no longer watched. */
        EXPIRED
    }

    /**
     * One request.
     *
     * @param forced the holds that its {@code force} goes past
     * @param event the id of the event, once it has fired
     * @param hold what held it, if something did
     */
    public record StoredRequest(
            long id,
            String subject,
            boolean force,
            Set<State> forced,
            String actor,
            Instant askedAt,
            Progress progress,
            @Nullable String event,
            @Nullable State hold) {

        public boolean overdue(Instant now) {
            return progress == Progress.PENDING && now.isAfter(askedAt.plus(EXPIRES_AFTER));
        }

        public StoredRequest reaching(Progress reached, @Nullable String made, @Nullable State heldAs) {
            return new StoredRequest(id, subject, force, forced, actor, askedAt, reached, made, heldAs);
        }
    }

    public FireRequests(Tx tx) {
        this.tx = tx;
        handle = tx.handle();
    }

    public StoredRequest add(String subject, boolean force, Set<State> forced, String actor, Instant now) {
        long id = tx.positions(1);
        handle.execute(
                "INSERT INTO fire_requests (id, subject, forced, passes, actor, asked_at, progress) VALUES (?, ?, ?, ?, ?, ?, 'pending')",
                id,
                subject,
                force ? 1 : 0,
                Sql.texts(forced.stream().map(Words::of).sorted().toList()),
                actor,
                now.toEpochMilli());
        return withId(id).orElseThrow();
    }

    public Optional<StoredRequest> withId(long id) {
        return ROW.select(tx, "SELECT * FROM fire_requests WHERE id = ?", id).stream()
                .findFirst();
    }

    public Optional<StoredRequest> newest(String subject) {
        return ROW
                .select(tx, "SELECT * FROM fire_requests WHERE subject = ? ORDER BY id DESC LIMIT 1", subject)
                .stream()
                .findFirst();
    }

    /** The requests that have no answer yet. */
    public List<StoredRequest> open() {
        return ROW.select(tx, "SELECT * FROM fire_requests WHERE " + OPEN + " ORDER BY id");
    }

    public void save(Collection<StoredRequest> requests) {
        Sql.batch(
                handle,
                "UPDATE fire_requests SET progress = ?, event_id = ?, hold = ? WHERE id = ?",
                requests,
                request -> Sql.row(
                        Words.of(request.progress()),
                        request.event(),
                        request.hold() == null ? null : Words.of(request.hold()),
                        request.id()));
    }

    /** Forgets the answered requests from before a time. */
    public void forget(Instant before) {
        handle.execute("DELETE FROM fire_requests WHERE asked_at < ? AND NOT " + OPEN, before.toEpochMilli());
    }

    private static StoredRequest request(ResultSet row) throws SQLException {
        String hold = row.getString("hold");
        return new StoredRequest(
                row.getLong("id"),
                row.getString("subject"),
                row.getInt("forced") != 0,
                Sql.texts(row, "passes").stream()
                        .map(word -> Words.parse(State.class, word))
                        .collect(toSet()),
                row.getString("actor"),
                Sql.time(row, "asked_at"),
                Words.parse(Progress.class, row.getString("progress")),
                row.getString("event_id"),
                hold == null ? null : Words.parse(State.class, hold));
    }
}
