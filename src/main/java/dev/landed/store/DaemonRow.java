package dev.landed.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** What describes the store as a whole: the one row of {@code daemon_state}, and that of {@code lease}. */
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
                        "SELECT leader FROM lease WHERE ends_at > ?",
                        engine.now(handle).toEpochMilli())
                .mapTo(String.class)
                .findOne();
    }

    public Optional<Instant> lastHistoryRound() {
        return handle.select("SELECT history_round_at FROM daemon_state WHERE history_round_at IS NOT NULL")
                .mapTo(long.class)
                .findOne()
                .map(Instant::ofEpochMilli);
    }

    public void startHistoryRound(Instant now) {
        handle.execute("UPDATE daemon_state SET history_round_at = ?", now.toEpochMilli());
    }

    boolean unowned() {
        return handle.select("SELECT account IS NULL FROM daemon_state")
                .mapTo(boolean.class)
                .one();
    }

    void own(String account) {
        Migrations.refuseAnotherAccount(engine, handle, Migrations.FORMAT, account);
        handle.execute("UPDATE daemon_state SET account = ?", account);
    }

    /** The number of the latest term. It fails if a newer version has migrated the store since this one opened it. */
    long checkedTerm() {
        return Sql.query(handle, "SELECT term, format FROM lease, daemon_state", Sql.row(), row -> {
                    Migrations.refuseLaterFormat(engine, row.getInt("format"));
                    return row.getLong("term");
                })
                .get(0);
    }

    /** Begins a term unless a lease is running, and says whether it did. One statement, as a renewal takes no lock. */
    boolean beginTerm(String leader, Duration lease) {
        Instant now = engine.now(handle);
        return handle.execute(
                        "UPDATE lease SET term = term + 1, leader = ?, ends_at = ?, renewed_at = ? WHERE ends_at <= ?",
                        leader,
                        now.plus(lease).toEpochMilli(),
                        now.toEpochMilli(),
                        now.toEpochMilli())
                > 0;
    }

    /** Does nothing if a later term has begun. */
    void extendLease(long term, Duration length) {
        Instant now = engine.now(handle);
        handle.execute(
                "UPDATE lease SET ends_at = ?, renewed_at = ? WHERE term = ?",
                now.plus(length).toEpochMilli(),
                now.toEpochMilli(),
                term);
    }

    /** From the last sign of a leader, a renewal or a read, until now. Empty if there has never been one. */
    Optional<Timeline.Absence> sinceLastLeader() {
        return since(
                "SELECT max(at) FROM (SELECT renewed_at AS at FROM lease UNION ALL SELECT read_at FROM scopes) AS signs");
    }

    Optional<Timeline.Absence> sinceRenewal() {
        return since("SELECT renewed_at FROM lease");
    }

    private Optional<Timeline.Absence> since(String query) {
        return handle.select(query)
                .mapTo(Long.class)
                .findOne()
                .map(last -> new Timeline.Absence(Instant.ofEpochMilli(last), engine.now(handle)));
    }

    /** A write that changes nothing. */
    void touch() {
        handle.execute("UPDATE daemon_state SET format = format");
    }

    /** Ends the term at once, and with it the right to write of whatever the leader still has running. */
    void release() {
        handle.execute("UPDATE lease SET term = term + 1, ends_at = 0");
    }

    /** Reserves this many positions, and returns the first. */
    long positions(int count) {
        return Sql.number(
                        handle,
                        "UPDATE daemon_state SET last_position = last_position + ? RETURNING last_position",
                        count)
                - count
                + 1;
    }
}
