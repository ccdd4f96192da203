package dev.landed.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.jdbi.v3.core.Jdbi;

/** Looks into a daemon's store from outside, in plain SQL, and changes nothing. */
public final class StoreReader {
    private final Jdbi database;

    private StoreReader(String url) {
        database = Jdbi.create(url);
    }

    /** The default store: {@code landed.db} beside the configuration. */
    public static StoreReader of(DaemonProcess daemon) {
        return new StoreReader("jdbc:sqlite:file:" + daemon.directory().resolve("landed.db") + "?mode=ro");
    }

    public static StoreReader of(Postgres.Database database) {
        return new StoreReader(database.url());
    }

    /** The landed events, oldest first. */
    public List<Envelope> events() {
        return column("SELECT body FROM events WHERE type = 'refresh.landed.v1' ORDER BY position").stream()
                .map(Envelope::parse)
                .toList();
    }

    /** One attempt of a run. {@code event} is an id, and {@code number} counts from 1. */
    public record StoredAttempt(String job, String event, int number, String state) {}

    /** Every attempt of every run. Only for PostgreSQL. */
    public List<StoredAttempt> attempts() {
        return database.withHandle(handle -> handle.select("""
                        SELECT job, event_id, number, attempt ->> 'state'
                        FROM runs, json_array_elements(CAST(attempts AS json)) WITH ORDINALITY AS a (attempt, number)""")
                .map((row, context) ->
                        new StoredAttempt(row.getString(1), row.getString(2), row.getInt(3), row.getString(4)))
                .list());
    }

    /** Each cursor as text, to compare one moment with another. */
    public List<String> cursors() {
        return column("SELECT subject || ' ' || sequence || ' ' || marks FROM cursors ORDER BY subject");
    }

    public long term() {
        return Long.parseLong(column("SELECT term FROM lease").get(0));
    }

    public int deliveries(String status) {
        return database.withHandle(handle -> handle.select("SELECT COUNT(*) FROM deliveries WHERE status = ?", status)
                .mapTo(int.class)
                .one());
    }

    public void awaitDeliveries(String status, int count) {
        await(count + " " + status + " deliveries")
                .pollInterval(Duration.ofMillis(100))
                .atMost(Duration.ofSeconds(90))
                .untilAsserted(() -> assertThat(deliveries(status)).isEqualTo(count));
    }

    private List<String> column(String sql) {
        return database.withHandle(
                handle -> handle.select(sql).mapTo(String.class).list());
    }
}
