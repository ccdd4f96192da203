package dev.landed.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.landed.base.Refusal;
import dev.landed.simulator.SimulatedTable;
import dev.landed.store.Term;
import dev.landed.testing.InAWorld;
import dev.landed.testing.Receiver;
import dev.landed.testing.World;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import org.jdbi.v3.core.Jdbi;

/** A test that asks about a {@link World}. */
public abstract class Asking extends InAWorld {
    protected static final String JOB = "triggers: {job: {tables: [db.s.t]}}";

    protected Explanations explanations() {
        renewLease();
        return new Explanations(world.store(), world::config, world.clock);
    }

    protected Overview overview() {
        renewLease();
        return new Overview(world.store(), world::config, world.clock);
    }

    protected Explanation why(String name) {
        return explanations().why(name);
    }

    /** In the daemon a thread does this, and the world has none. */
    private void renewLease() {
        try (Connection store = DriverManager.getConnection(
                "jdbc:sqlite:" + world.config().store().sqliteFile().orElseThrow())) {
            Jdbi.create(store)
                    .useHandle(handle -> handle.execute(
                            "UPDATE lease SET ends_at = ?",
                            world.clock.instant().plus(Term.LEASE).toEpochMilli()));
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    protected static String hook(Receiver receiver) {
        return "\nsubscribers: {hook: {webhook: {url: '%s', secrets: ['whsec_%s='], give-up-after: 1m}}}"
                .formatted(receiver.url(), "A".repeat(43));
    }

    static void assertRefused(Runnable question, Refusal.Kind kind, String... words) {
        assertThatThrownBy(question::run)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(kind))
                .hasMessageContainingAll(words);
    }

    /** Refreshes a table this many times, with a read after each. */
    protected void refresh(SimulatedTable table, int times) {
        for (int i = 0; i < times; i++) {
            world.clock.advance(Duration.ofSeconds(1));
            table.refresh();
            world.jump(World.INTERVAL);
        }
    }
}
