package dev.landed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.faults.DeliveryAudit;
import dev.landed.faults.Replicas;
import dev.landed.simulator.Fault;
import dev.landed.simulator.SimulatedTable;
import dev.landed.testing.DaemonProcess;
import dev.landed.testing.Envelope;
import dev.landed.testing.Postgres;
import dev.landed.testing.Receiver;
import dev.landed.testing.ShowDaemonOutput;
import dev.landed.testing.SimulatedAccount;
import dev.landed.testing.StoreReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Two daemons on one PostgreSQL store. The steps share them, since each start and each lease costs seconds. */
@Tag("slow")
@ExtendWith(ShowDaemonOutput.class)
class ReplicasIT {
    @AutoClose
    private static SimulatedAccount account;

    @AutoClose
    private static Postgres postgres;

    @AutoClose
    private static Receiver receiver;

    @AutoClose
    private static Replicas replicas;

    private static SimulatedTable orders;
    private static StoreReader store;

    @BeforeAll
    static void startTogetherOnAnEmptyDatabase(@TempDir Path directory) {
        account = new SimulatedAccount();
        postgres = Postgres.start();
        receiver = Receiver.start();
        orders = account.simulator().create("shop.gold.orders");
        Postgres.Database database = postgres.newDatabase();
        store = StoreReader.of(database);
        replicas = new Replicas(directory, account, database.yaml() + """
                triggers: {orders: {tables: [shop.gold.orders]}}
                subscribers: {hook: {webhook: {url: '%s', secrets: ['%s']}}}
                """.formatted(receiver.url(), Receiver.SECRET));
        replicas.startTogether();
    }

    @AfterEach
    void eachStateWasAnnouncedOnceAndInOrder() {
        List<Envelope> stored = store.events();
        assertThat(stored).extracting(Envelope::dataTimestamp).isSorted().doesNotHaveDuplicates();
        assertThat(DeliveryAudit.of(stored, Envelope.at(receiver))).matches(DeliveryAudit::passed);
    }

    @AfterEach
    void bothReplicasSayThatAllIsWellAndOneLeads() {
        DaemonProcess leader = replicas.awaitLeader();
        for (DaemonProcess replica : replicas.all()) {
            replica.await("its status and metrics to recover").untilAsserted(() -> {
                assertThat(replica.get("/q/metrics").body())
                        .contains("\nlanded_store_up 1", "\nlanded_leader " + (replica.equals(leader) ? 1 : 0));
                assertThat(replica.get("/api/v1/status").body()).contains("\"faults\":[]");
            });
        }
    }

    @Test
    void aStandbyIsReadyButDoesNotPoll() {
        DaemonProcess leader = replicas.awaitLeader();
        Instant since = Instant.now();

        aRefreshArrives(leader);
        account.awaitReadBy(leader);

        assertThat(replicas.pollingSince(since)).containsExactly(leader);
        assertThat(replicas.other(leader).isReady()).isTrue();
    }

    @Test
    void aCleanStopHandsOverWithoutWaitingForTheLease() {
        DaemonProcess leader = replicas.awaitLeader();
        long term = store.term();

        replicas.takeover(leader, DaemonProcess::stop);
        // Giving the lease up ends a term too. The fault run measures the time itself.
        assertThat(store.term()).isEqualTo(term + 2);

        aRefreshArrives(replicas.other(leader));
        leader.start();
    }

    @Test
    void theStandbyTakesOverAfterAKill() {
        DaemonProcess leader = replicas.awaitLeader();

        replicas.takeover(leader, DaemonProcess::kill);

        aRefreshArrives(replicas.other(leader));
        leader.start();
    }

    @Test
    void aLeaderThatWakesAfterItsLeaseStoresNothing() {
        DaemonProcess sleeper = replicas.awaitLeader();
        DaemonProcess heir = replicas.other(sleeper);
        // It is frozen in the middle of a read, whose answer, a new version, is waiting for it when it wakes.
        account.simulator().inject(Fault.hang());
        Instant hung = Instant.now();
        sleeper.await("a read to hang")
                .until(() -> !account.statementsSince(hung).isEmpty());

        replicas.takeover(sleeper, leader -> {
            leader.freeze();
            orders.refresh();
            account.simulator().heal();
        });
        aRefreshArrives(heir);
        List<Envelope> events = store.events();
        List<String> cursors = store.cursors();
        sleeper.thaw();
        sleeper.awaitReady();

        assertThat(replicas.awaitLeader()).isSameAs(heir);
        account.awaitReadBy(heir);
        assertThat(store.events()).isEqualTo(events);
        assertThat(store.cursors()).isEqualTo(cursors);
    }

    @Test
    void aRestartOfPostgresNeedsNoRestartOfOurs() {
        DaemonProcess leader = replicas.awaitLeader();

        postgres.stop();
        Instant duringTheOutage = orders.refresh();
        for (DaemonProcess replica : replicas.all()) {
            assertThat(replica.get("/q/health/live").statusCode()).isEqualTo(200);
        }
        postgres.restart();

        awaitArrival(leader, duringTheOutage);
        replicas.all().forEach(DaemonProcess::awaitReady);
    }

    private static void aRefreshArrives(DaemonProcess leader) {
        awaitArrival(leader, orders.refresh());
    }

    private static void awaitArrival(DaemonProcess leader, Instant dataTimestamp) {
        leader.await("the event for " + dataTimestamp)
                .untilAsserted(() -> assertThat(Envelope.at(receiver))
                        .extracting(Envelope::dataTimestamp)
                        .contains(dataTimestamp));
    }
}
