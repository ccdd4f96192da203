package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.config.Config;
import dev.landed.event.Events;
import dev.landed.event.StoredEvent;
import dev.landed.operator.Actions;
import dev.landed.operator.Fires;
import dev.landed.snowflake.TableName;
import dev.landed.store.Pauses;
import dev.landed.store.Store;
import dev.landed.store.StoreFailure;
import dev.landed.store.Term;
import dev.landed.store.Tx;
import dev.landed.testing.ManualClock;
import dev.landed.testing.World;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The production watch, store and delivery code under one seed's refreshes and faults. It has one thread and a manual
 * clock, so a seed always plays the same way.
 */
final class Simulation implements AutoCloseable {
    private static final int STEPS = 250;

    final Random random;
    final ManualClock clock = new ManualClock(World.START);
    final Truth truth = new Truth(clock, Setup.TABLES);
    final Auditor auditor;

    private final Path file;
    private final boolean warehouse;
    private final Store store;
    private final Actions actions;
    private final Connection saboteur;
    private final Set<String> everListed = new HashSet<>();
    private Config config;
    private SimulatedReplica leader;

    /** A leader that lost its lease and has not noticed. It goes on being stepped. */
    private SimulatedReplica deposed;

    private boolean faulty = true;
    private boolean stepping;

    /** Thrown between a commit and the watcher's noting of it. */
    private static final class LostAcknowledgement extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Simulation(long seed, Path file) throws SQLException {
        this.file = file;
        random = new Random(new SplittableRandom(seed).nextLong());
        warehouse = random.nextInt(4) > 0;
        auditor = new Auditor(warehouse);
        config = Setup.config(file, warehouse, random);
        store = Store.open(config.store(), "acme", clock);
        store.onCommit(written -> {
            if (stepping && fails(0.1)) {
                throw new LostAcknowledgement();
            }
        });
        actions = new Actions(store, this::config, clock);
        saboteur = DriverManager.getConnection(config.store().url().reveal());
        elect();
    }

    Config config() {
        return config;
    }

    /** Whether a fault with this chance strikes. */
    boolean fails(double chance) {
        return faulty && random.nextDouble() < chance;
    }

    void play() throws SQLException {
        Setup.TABLES.stream().filter(table -> random.nextInt(4) > 0).forEach(table -> truth.refresh(table, 1L));
        if (random.nextInt(4) == 0) {
            truth.toggleGrant(Setup.B);
        }
        for (int step = 0; step < STEPS; step++) {
            // Short steps too, so that things happen between two of the daemon's periodic checks.
            clock.advance(Duration.ofMillis(1 + random.nextInt(random.nextBoolean() ? 200 : 12_000)));
            act();
        }
        faulty = false;
        clock.advance(Duration.ofSeconds(1));
        truth.heal();
        config.triggers().forEach(trigger -> actions.resume(Pauses.Kind.TRIGGER, trigger.name(), "simulation"));
        // Long enough for the slowest retry, a throttle and three rounds of history.
        for (int i = 0; i < 5; i++) {
            clock.advance(Duration.ofMinutes(3));
            comeToRest();
        }
        read(tx -> auditor.atTheEnd(tx, config, truth));

        Stream.of(Setup.A, Setup.B).forEach(table -> truth.refresh(table, Setup.MIN_ROWS));
        clock.advance(Setup.MAX_AGE);
        comeToRest();
        auditor.limitsAreMet(config, truth);
    }

    private void act() throws SQLException {
        TableName table = Setup.TABLES.get(random.nextInt(Setup.TABLES.size()));
        int roll = random.nextInt(200);
        if (roll < 36) {
            truth.refresh(table, roll < 24 ? null : Long.valueOf(roll % 2));
        } else if (roll < 48) {
            disturb(table);
        } else if (roll < 54) {
            withAFailingStore(() -> work(leader));
        } else if (roll < 64 && deposed != null) {
            work(deposed);
        } else if (roll >= 196) {
            step(leader, () -> leader.retention.step(config));
            read(auditor::afterRetention);
        } else if (roll == 64 || roll == 65) {
            auditor.checks.asked(roll == 65);
            new Fires(store, this::config, clock).request(Setup.CHECKED, roll == 65, "simulation");
        } else if (roll >= 192) {
            truth.commitToThePlainTable();
        } else {
            work(leader);
        }
    }

    private void disturb(TableName table) {
        switch (random.nextInt(9)) {
            case 0 -> truth.replace(table);
            case 1 -> truth.swapBack(table);
            case 2 -> truth.toggleGrant(table);
            case 3 -> config = Setup.config(file, warehouse, random);
            case 4 ->
                togglePause(config.triggers()
                        .get(random.nextInt(config.triggers().size()))
                        .name());
            case 5 -> rerun();
            case 6 -> {
                deposed = leader;
                elect();
            }
            default -> elect();
        }
    }

    /** The leader falls silent, by a crash or a freeze, and another takes over when its lease has run out. */
    private void elect() {
        clock.advance(Term.LEASE);
        leader = new SimulatedReplica(this, Term.begin(store, "replica").orElseThrow());
    }

    private void togglePause(String trigger) {
        if (!actions.pause(Pauses.Kind.TRIGGER, trigger, null, null, "simulation")) {
            actions.resume(Pauses.Kind.TRIGGER, trigger, "simulation");
        }
    }

    private void rerun() {
        List<StoredEvent> landed = store.read(tx -> new Events(tx)
                .at(auditor.landed().stream().map(StoredEvent::position).toList()));
        if (!landed.isEmpty()) {
            actions.rerun(landed.get(random.nextInt(landed.size())).event().id(), List.of(), true, "simulation");
            read(tx -> auditor.afterStep(tx, config, Map.of()));
        }
    }

    /** Returns whether the replica is at rest. */
    private boolean work(SimulatedReplica replica) {
        replica.endSome(faulty ? 0.6 : 1);
        boolean watched = step(replica, replica.watcher::step) && !replica.watcher.failing();
        boolean delivered = (faulty && random.nextBoolean()) || step(replica, replica.dispatcher::step);
        read(tx -> {
            auditor.afterStep(tx, config, replica.lastRead);
            replica.checkTurns(tx, faulty);
            if (watched && replica.quiet()) {
                auditor.atRest(tx, config, replica.lastRead, everListed);
                if (replica == leader) {
                    auditor.alerts.atRest(tx, config, clock.instant());
                }
            }
        });
        return watched && delivered && replica.quiet();
    }

    private boolean step(SimulatedReplica replica, Supplier<Instant> step) {
        stepping = true;
        try {
            return step.get().isAfter(clock.instant());
        } catch (Term.Ended e) {
            assertThat(replica).isSameAs(deposed);
        } catch (StoreFailure e) {
            assertThat(e).hasMessageContaining("sabotage");
        } catch (LostAcknowledgement e) {
            // As the daemon's loop does, take the step again later.
        } finally {
            stepping = false;
        }
        return false;
    }

    private void comeToRest() {
        for (int steps = 0; !work(leader); steps++) {
            Invariant.NEVER_LOST.check(steps < 1_000, "the daemon never comes to rest");
        }
    }

    /** Makes one kind of write fail, in the middle of whichever transaction meets it. */
    private void withAFailingStore(Runnable work) throws SQLException {
        List<String> writes = List.of(
                "INSERT ON cursors",
                "INSERT ON events",
                "INSERT ON deliveries",
                "UPDATE ON deliveries",
                "INSERT ON subjects",
                "INSERT ON check_rounds",
                "INSERT ON sightings",
                "INSERT ON problems",
                "DELETE ON problems");
        try (Statement sql = saboteur.createStatement()) {
            sql.execute("CREATE TRIGGER sabotage BEFORE " + writes.get(random.nextInt(writes.size()))
                    + " BEGIN SELECT RAISE(ROLLBACK, 'sabotage'); END");
            work.run();
            sql.execute("DROP TRIGGER sabotage");
        }
    }

    private void read(Consumer<Tx> check) {
        store.read(tx -> {
            check.accept(tx);
            return true;
        });
    }

    @Override
    public void close() throws SQLException {
        saboteur.close();
        store.close();
    }
}
