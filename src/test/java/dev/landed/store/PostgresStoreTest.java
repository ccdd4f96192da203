package dev.landed.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.Secret;
import dev.landed.demo.Ports;
import dev.landed.retention.Retention;
import dev.landed.testing.Postgres;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Cursors;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresStoreTest extends StoreContract {

    @Override
    StoreSettings newStore(Path directory) {
        return new StoreSettings(
                Secret.of(Postgres.shared().newDatabase().url()), null, null, "My landed", Duration.ofDays(7), null);
    }

    @Test
    void aFullDiskCostsAQuarterOfTheEventsAndNoMoreUntilAutovacuumHasHadItsTime() {
        postKilobytes(4_000, List.of());
        Retention retention = retention(null);
        sweep(retention);
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> store.update(tx -> tx.handle().execute("DO $$ BEGIN RAISE disk_full; END $$")))
                    .isInstanceOf(StoreFailure.class);
            sweep(retention);
            clock.advance(Duration.ofMinutes(5));
        }

        assertThat(ids().size()).isBetween(2_500, 3_000);
        assertThat(spaceWarning()).get().asString().contains("disk filled up");
    }

    @Test
    void replicasThatStartTogetherMigrateOnceAndOneLeads(@TempDir Path directory) throws Exception {
        StoreSettings empty = newStore(directory);
        ExecutorService threads = Executors.newCachedThreadPool();
        List<CompletableFuture<Boolean>> replicas = IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> {
                            try (Store replica = Store.open(empty, "acme", clock)) {
                                return Term.begin(replica, "replica-" + i).isPresent();
                            }
                        },
                        threads))
                .toList();
        assertThat(replicas.stream().map(CompletableFuture::join)).containsExactlyInAnyOrder(true, false, false, false);
        threads.shutdown();
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = "landed")
    void aUserWhoMayNotCreateTheStoreIsToldWhatToGrant(String schema) {
        String url = Postgres.shared().newDatabase().url();
        String user = "guest_" + schema;
        Jdbi admin = Jdbi.create(url);
        admin.useHandle(
                handle -> handle.execute("CREATE USER " + user + "; REVOKE CREATE ON SCHEMA public FROM PUBLIC"));
        var guest = new StoreSettings(
                Secret.of(url.replaceFirst("\\?.*", "")), user, null, schema, Duration.ofDays(7), null);

        assertThatThrownBy(() -> Store.inspect(guest, "acme")).hasMessageContaining("Make that user the owner");
        assertThatThrownBy(() -> Store.open(guest, "acme", clock)).hasMessageContaining("Make that user the owner");

        admin.useHandle(handle -> handle.execute("ALTER DATABASE " + url.replaceAll(".*/|\\?.*", "") + " OWNER TO "
                + user + "; ALTER SCHEMA public OWNER TO " + user));
        Store.open(guest, "acme", clock).close();
    }

    @Test
    void writesFromTwoReplicasTakeTurns() {
        try (Store other = Store.open(settings, "acme", clock)) {
            Stream.of(store, other)
                    .map(replica -> CompletableFuture.runAsync(
                            () -> {
                                for (int i = 0; i < 50; i++) {
                                    replica.update(tx -> new Cursors(tx)
                                            .save(Map.of(
                                                    "a",
                                                    new Cursor(
                                                            new Cursors(tx)
                                                                            .of("a")
                                                                            .sequence()
                                                                    + 1,
                                                            null,
                                                            null,
                                                            Map.of()))));
                                }
                            },
                            task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(store.<Long>read(tx -> new Cursors(tx).of("a").sequence())).isEqualTo(100);
    }

    @Test
    void aRenewalDoesNotWaitForALongBatch() {
        Term term = Term.begin(store, "leader").orElseThrow();
        term.update(tx -> {
            tx.daemon().positions(1);
            assertThat(CompletableFuture.runAsync(term::renew, task -> new Thread(task).start()))
                    .succeedsWithin(Duration.ofSeconds(9));
        });
    }

    @Test
    void aWriteThatCannotGetItsTurnSaysSoAndLeavesALiveWriterAlone() {
        try (Store other = Store.open(settings, "acme", clock)) {
            other.update(tx -> {
                assertThatThrownBy(() -> store.update(waiting -> {})).hasMessageContaining("lock timeout");
                tx.daemon().positions(7);
            });
        }
        assertThat(store.<Long>write(tx -> tx.daemon().positions(1))).isEqualTo(8);
    }

    @Test
    void deliveredRowsAddNoWork() {
        addDelivered(100_000);
        long rowsRead = store.write(tx -> {
            Supplier<Long> counter = () -> tx.handle()
                    .select(
                            "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname LIKE 'deliveries%'")
                    .mapTo(long.class)
                    .one();
            long before = counter.get();
            deliverOneAndReport(tx);
            return counter.get() - before;
        });
        assertThat(rowsRead).isBetween(1L, 100L);
    }

    @Test
    void aServerThatIsAwayIsToldFromOneThatRefuses() {
        StoreSettings away = new StoreSettings(
                Secret.of("jdbc:postgresql://127.0.0.1:" + Ports.free() + "/db?password=s3cret"),
                null,
                null,
                null,
                Duration.ZERO,
                null);
        assertThatThrownBy(() -> Store.open(away, "acme", clock))
                .hasMessageNotContaining("s3cret")
                .matches(failure -> ((StoreFailure) failure).unreachable());

        StoreSettings noSuchDatabase = new StoreSettings(
                Secret.of(settings.url().reveal().replaceFirst("(:\\d+/)", "$1no_")),
                null,
                null,
                null,
                Duration.ZERO,
                null);
        assertThatThrownBy(() -> Store.open(noSuchDatabase, "acme", clock))
                .hasMessageContaining("does not exist")
                .matches(failure -> !((StoreFailure) failure).unreachable());
    }
}
