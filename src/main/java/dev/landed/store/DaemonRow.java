package dev.landed.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The one row that describes the store as a whole. */
public final class DaemonRow {
    private final Engine engine;
    private final Handle handle;

    DaemonRow(Engine engine, Handle handle) {
        this.engine = engine;
        this.handle = handle;
    }

    /** The replica whose lease is running, if any. */
    public Optional<String> leader() {
        return handle.select(
                        "SELECT leader FROM daemon WHERE lease_until > ?",
                        engine.now(handle).toEpochMilli())
                .mapTo(String.class)
                .findOne();
    }

    public Optional<Instant> lastHistoryRound() {
        return handle.select("SELECT history_round_at FROM daemon WHERE history_round_at IS NOT NULL")
                .mapTo(long.class)
                .findOne()
                .map(Instant::ofEpochMilli);
    }

    public void startHistoryRound(Instant now) {
        handle.execute("UPDATE daemon SET history_round_at = ?", now.toEpochMilli());
    }

    boolean unowned() {
        return handle.select("SELECT account IS NULL FROM daemon")
                .mapTo(boolean.class)
                .one();
    }

    void own(String account) {
        Migrations.refuseAnotherAccount(engine, handle, account);
        handle.execute("UPDATE daemon SET account = ?", account);
    }

    long term() {
        return handle.select("SELECT term FROM daemon").mapTo(long.class).one();
    }

    long beginTerm(String leader) {
        handle.execute("UPDATE daemon SET term = term + 1, leader = ?", leader);
        return term();
    }

    void extendLease(Duration length) {
        handle.execute(
                "UPDATE daemon SET lease_until = ?",
                engine.now(handle).plus(length).toEpochMilli());
    }

    /** Ends the term at once, and with it the right to write of whatever the leader still has running. */
    void release() {
        handle.execute("UPDATE daemon SET term = term + 1, lease_until = 0");
    }

    /** Reserves this many positions, and returns the first. */
    long positions(int count) {
        return handle.select("UPDATE daemon SET last_position = last_position + ? RETURNING last_position", count)
                        .mapTo(long.class)
                        .one()
                - count
                + 1;
    }
}
