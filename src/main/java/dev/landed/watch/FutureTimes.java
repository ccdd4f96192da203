package dev.landed.watch;

import dev.landed.base.time.ClockJumps;
import dev.landed.deadline.MissedDeadlines;
import dev.landed.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * A stored time that lies in the future was written by a clock that was ahead. Left alone, it would hold its trigger, its
 * delivery or its alert until then, so a leader corrects these at its start and whenever its clock is set back.
 */
final class FutureTimes {
    /** The columns that say when something happened. */
    private static final List<String> PAST = List.of(
            "cursors.last_event_at",
            "subjects.since",
            "subjects.interrupted_since",
            "sightings.since",
            "scopes.read_at",
            "cutoffs.since",
            "judged_ticks.through",
            "check_rounds.started_at",
            "check_rounds.ended_at",
            "late_looks.looked_at",
            "movements.first_at",
            "movements.last_at",
            "job_faults.since",
            "alert_groups.since",
            "daemon_state.history_round_at",
            "daemon_state.cause_read_at");

    private FutureTimes() {}

    static void correct(Tx tx, Instant now) {
        long time = now.toEpochMilli();
        long limit = now.plus(ClockJumps.SLACK).toEpochMilli();
        new MissedDeadlines(tx).takeBackThoseDueAfter(now.plus(ClockJumps.SLACK));
        for (String column : PAST) {
            String[] parts = column.split("\\.", 2);
            tx.handle().execute("UPDATE %1$s SET %2$s = ? WHERE %2$s > ?".formatted(parts[0], parts[1]), time, limit);
        }
        tx.handle()
                .execute(
                        "UPDATE problems SET send_at = send_at - since + ?, since = ? WHERE since > ?",
                        time,
                        time,
                        limit);
        // These may rightly wait for a later time, but not if they were queued in the future, or beyond the longest
        // wait.
        long longestWait = now.plus(Duration.ofHours(1)).plus(ClockJumps.SLACK).toEpochMilli();
        tx.handle()
                .execute(
                        "UPDATE deliveries SET due_at = ?, not_before = 0, trying_since = NULL WHERE due_at IS NOT NULL AND (queued_at > ? OR due_at > ?)",
                        time,
                        limit,
                        longestWait);
        tx.handle().execute("""
                UPDATE runs SET queued_at = ?, not_before = 0, due_at = CASE WHEN due_at IS NOT NULL THEN CAST(? AS BIGINT) END
                WHERE state = 'waiting' AND queued_at > ?
                """, time, time, limit);
    }
}
