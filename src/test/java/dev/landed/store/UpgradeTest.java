package dev.landed.store;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.landed.base.yaml.Secret;
import dev.landed.delivery.Deliveries;
import dev.landed.delivery.Delivery;
import dev.landed.delivery.EndedAttempt;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Queues;
import dev.landed.event.Events;
import dev.landed.problem.Problem;
import dev.landed.problem.Problems;
import dev.landed.testing.ManualClock;
import dev.landed.testing.PgBouncer;
import dev.landed.testing.Postgres;
import dev.landed.trigger.Cursors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the stores in {@code src/test/resources/format-1}, which the released program made. */
class UpgradeTest {
    /** How each write of the released program begins on PostgreSQL. */
    private static final String RELEASED_WRITE_LOCK = "SELECT pg_advisory_xact_lock('daemon'::regclass::oid::bigint)";

    private static final List<String> TABLES = List.of(
            "cursors", "baselines", "subjects", "events", "deliveries", "pauses", "sightings", "scopes", "timeline");

    private final ManualClock clock = new ManualClock(Instant.parse("2026-12-26T00:00:00Z"));

    @Test
    void aSqliteStoreOpensWhole(@TempDir Path directory) throws Exception {
        String url = StoreSettings.SQLITE + directory.resolve("landed.db");
        load(url, fixture("sqlite"));
        opensWhole(url, settings(url, null));
    }

    @Test
    void aPostgresStoreOpensWhole() throws Exception {
        String url = Postgres.shared().newDatabase().url();
        load(url, fixture("postgresql"));
        opensWhole(url, settings(url, null));
    }

    @Test
    void aStoreInASchemaOpensWholeThroughAPooler() throws Exception {
        Postgres.Database database = Postgres.shared().newDatabase();
        load(database.url(), "CREATE SCHEMA own;" + fixture("postgresql").replace("public.", "own."));
        try (PgBouncer pooler = new PgBouncer(database)) {
            opensWhole(
                    database.url() + "&currentSchema=own",
                    settings(pooler.database().url(), "own"));
        }
    }

    @Test
    void theMigrationWaitsForAReleasedReplicasWriteAndRefusesItsNext() throws Exception {
        String url = Postgres.shared().newDatabase().url();
        load(url, fixture("postgresql"));
        try (Handle released = Jdbi.open(url)) {
            released.execute("BEGIN; " + RELEASED_WRITE_LOCK);
            CompletableFuture<Store> opening = CompletableFuture.supplyAsync(
                    () -> Store.open(settings(url, null), "acme", clock), task -> new Thread(task).start());
            await().atMost(Duration.ofSeconds(25))
                    .until(() -> released.select(
                                            "SELECT count(*) FROM pg_locks WHERE objid = 'daemon'::regclass AND NOT granted")
                                    .mapTo(int.class)
                                    .one()
                            == 1);
            released.execute("UPDATE daemon SET leader = 'released', lease_until = 9000000000000; COMMIT");

            try (Store store = opening.join()) {
                assertThatThrownBy(() -> released.execute(RELEASED_WRITE_LOCK)).hasMessageContaining("does not exist");
                assertThat(Term.begin(store, "new"))
                        .as("the released leader's lease runs on")
                        .isEmpty();
            }
        }
    }

    private void opensWhole(String url, StoreSettings settings) {
        Map<String, List<Map<String, Object>>> before = rows(url);
        List<Long> troubleSince = Jdbi.create(url)
                .withHandle(handle -> handle.select("SELECT since FROM faults UNION SELECT since FROM incidents")
                        .mapTo(long.class)
                        .list());
        assertThatThrownBy(() -> Store.open(settings, "other", clock)).hasMessageContaining("belongs to account acme");

        try (Store store = Store.open(settings, "acme", clock)) {
            assertThat(store.<List<Problem>>read(tx -> new Problems(tx).open()))
                    .map(problem -> problem.since().toEpochMilli())
                    .as("the starts of the faults and incidents")
                    .containsAll(troubleSince)
                    .isNotEmpty();
            rows(url).forEach((table, after) -> {
                assertThat(after).as(table).hasSameSizeAs(before.get(table));
                before.get(table)
                        .forEach(old -> assertThat(after)
                                .as("%s keeps %s", table, old)
                                .anyMatch(row -> row.entrySet().containsAll(old.entrySet())));
            });
            Term.begin(store, "new").orElseThrow().update(this::findsItsWork);
        }
    }

    private void findsItsWork(Tx tx) {
        assertThat(tx.daemon().positions(1)).isGreaterThan(32);
        assertThat(new Cursors(tx).of("orders").sequence()).isEqualTo(2);
        assertThat(new Cursors(tx).of("gold/SHOP.GOLD.ORDERS").sequence()).isOne();
        assertThat(new Events(tx).since(Instant.EPOCH, 0, 99)).hasSize(7);
        assertThat(tx.pauses().of(Pauses.Kind.TRIGGER)).containsOnlyKeys("customers");
        assertThat(tx.pauses().of(Pauses.Kind.SUBSCRIBER)).containsOnlyKeys("resting");
        assertThat(List.of("console", "resting", "down", "impatient"))
                .map(name -> new Queues(tx).backlog(name))
                .map(backlog -> backlog.pending() + " pending, " + backlog.parked() + " parked")
                .containsExactly(
                        "0 pending, 0 parked", "1 pending, 0 parked", "2 pending, 0 parked", "1 pending, 1 parked");

        Instant now = clock.instant();
        for (int left = 2; left > 0; left--) {
            Delivery head = new Deliveries(tx)
                    .at(List.of(new Queues(tx).heads("down", now, now, 9).get(0).position()))
                    .get(0);
            new Deliveries(tx).deliver(List.of(new EndedAttempt(head, new Outcome.Delivered("HTTP 200"), now)), now);
        }
        assertThat(new Queues(tx).backlog("down").pending()).isZero();
    }

    private static Map<String, List<Map<String, Object>>> rows(String url) {
        try (Handle handle = Jdbi.open(url)) {
            return TABLES.stream()
                    .collect(toMap(
                            table -> table,
                            table -> handle.select("SELECT * FROM " + table)
                                    .mapToMap()
                                    .list()));
        }
    }

    private static String fixture(String engine) throws IOException {
        return Files.readString(Path.of("src/test/resources/format-1", engine + ".sql"));
    }

    private static void load(String url, String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    private static StoreSettings settings(String url, String schema) {
        return new StoreSettings(Secret.of(url), null, null, schema, Duration.ofDays(7), null);
    }
}
