package dev.landed.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.yaml.Secret;
import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import dev.landed.store.StoreSettings;
import dev.landed.testing.ManualClock;
import dev.landed.testing.Postgres;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two replicas on one PostgreSQL store, stepped by hand. */
class ReplicaTest {
    private final Postgres.Database database = Postgres.shared().newDatabase();
    private final Jdbi admin = Jdbi.create(database.url());
    private final ManualClock clock = new ManualClock(Instant.parse("2026-05-07T09:00:00Z"));

    @AutoClose
    private final Member first = new Member("first");

    @AutoClose
    private final Member second = new Member("second");

    @BeforeEach
    void theFirstLeads() {
        first.replica.step();
        // The lease is on the database's clock, which a test cannot stop.
        sql("UPDATE lease SET ends_at = ends_at + 3600000");
        second.replica.step();
        assertThat(first.replica.leading()).isTrue();
        assertThat(second.replica.leading()).isFalse();
    }

    @Test
    void renewsFiveTimesInEachLease() {
        sql("UPDATE lease SET ends_at = 0");
        clock.advance(Duration.ofMillis(899));
        first.replica.step();
        assertThat(leaseEnd()).isEqualTo(Instant.EPOCH);

        Instant before = Instant.now();
        clock.advance(Duration.ofMillis(1));
        first.replica.step();
        assertThat(leaseEnd()).isBetween(before.plusMillis(4_499), Instant.now().plusMillis(4_501));
    }

    @Test
    void aClockThatIsSetBackDoesNotPutOffTheRenewal() {
        sql("UPDATE lease SET ends_at = 0");
        clock.advance(Duration.ofHours(-1));
        first.replica.step();
        assertThat(leaseEnd()).isAfter(Instant.EPOCH);
    }

    @Test
    void aLeaderThatWasReplacedStopsItsWorkAndKeepsItsCount() {
        sql("UPDATE lease SET ends_at = 0");
        clock.advance(Duration.ofSeconds(5));
        assertThat(first.replica.leading()).isFalse();
        second.replica.step();
        first.replica.step();

        assertThat(second.replica.leading()).isTrue();
        assertThat(first.calls).containsExactly("lead", "stop");
        assertThat(first.replica.statements()).isEqualTo(Member.STATEMENTS);
    }

    @Test
    void aCleanStopDrainsAndThenHandsOver() throws InterruptedException {
        first.replica.stop(Duration.ZERO);
        second.replica.step();

        assertThat(first.calls).containsExactly("lead", "drain", "stop");
        assertThat(second.replica.leading()).isTrue();
    }

    @Test
    void aLeaderRidesOutAShortOutageOfTheStore() {
        outage(Duration.ofSeconds(14));
        first.replica.step();

        assertThat(first.replica.leading()).isTrue();
        assertThat(first.calls).containsExactly("lead");
        assertThat(first.store.writeFailure()).isEmpty();
    }

    @Test
    void aLeaderThatComesBackAsAStandbyNoLongerReportsTheOutage() {
        outage(Duration.ofSeconds(25));
        assertThat(first.calls).containsExactly("lead", "stop");
        assertThat(first.store.writeFailure()).isPresent();

        sql("UPDATE lease SET ends_at = 0");
        second.replica.step();
        first.replica.step();

        assertThat(second.replica.leading()).isTrue();
        assertThat(first.store.writeFailure()).isEmpty();
    }

    private void outage(Duration length) {
        sql("ALTER TABLE lease RENAME TO away");
        clock.advance(length);
        assertThatThrownBy(first.replica::step).isInstanceOf(StoreFailure.class);
        sql("ALTER TABLE away RENAME TO lease");
    }

    private void sql(String statement) {
        admin.useHandle(handle -> handle.execute(statement));
    }

    private Instant leaseEnd() {
        return Instant.ofEpochMilli(admin.withHandle(handle ->
                handle.select("SELECT ends_at FROM lease").mapTo(long.class).one()));
    }

    /** A replica whose work only records what it was told. */
    private final class Member implements LeaderWork, AutoCloseable {
        static final long STATEMENTS = 7;

        final List<String> calls = new ArrayList<>();
        final Store store = Store.open(
                new StoreSettings(Secret.of(database.url()), null, null, null, Duration.ofDays(7), null),
                "acme",
                clock);
        final Replica replica;

        Member(String name) {
            replica = new Replica(store, name, clock, term -> {
                calls.add("lead");
                return this;
            });
        }

        @Override
        public long statements() {
            return STATEMENTS;
        }

        @Override
        public boolean stuck() {
            return false;
        }

        @Override
        public boolean drain(Duration patience) {
            return calls.add("drain");
        }

        @Override
        public void stop() {
            calls.add("stop");
        }

        @Override
        public void close() {
            store.close();
        }
    }
}
