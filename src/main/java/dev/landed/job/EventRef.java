package dev.landed.job;

import dev.landed.base.text.Words;
import dev.landed.event.Event;
import dev.landed.event.StoredEvent;
import dev.landed.store.Sql;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Reason;
import dev.landed.trigger.Subject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The event that a run is for.
 *
 * @param position the event's place in the store
 * @param reason as far as it matters to a run: {@code advanced} stands for a first run and a restored table too
 */
public record EventRef(
        long position,
        String id,
        String subject,
        long sequence,
        Reason reason,
        @Nullable Interval interval) {
    public String trigger() {
        return Subject.triggerOf(subject);
    }

    /** Whether it repeats an older event's versions, and so is newer than no other. */
    public boolean rerun() {
        return reason == Reason.RERUN;
    }

    /** Whether it is neither a rerun nor a return to an earlier interval. */
    public boolean live() {
        return !rerun() && !reason.ofThePast();
    }

    public boolean newerThan(EventRef other) {
        return !rerun() && !other.rerun() && sequence > other.sequence;
    }

    public @Nullable Instant cutoff() {
        return interval == null ? null : interval.end();
    }

    static EventRef of(StoredEvent stored, Reason reason, @Nullable Interval interval) {
        Event event = stored.event();
        return new EventRef(
                stored.position(),
                event.id(),
                event.subject(),
                event.sequence(),
                reason == Reason.FIRST_RUN || reason == Reason.RESTORED ? Reason.ADVANCED : reason,
                interval);
    }

    static EventRef read(ResultSet row) throws SQLException {
        String past = row.getString("past");
        Reason reason = row.getBoolean("rerun")
                ? Reason.RERUN
                : row.getBoolean("manual")
                        ? Reason.MANUAL
                        : past.isEmpty() ? Reason.ADVANCED : Words.parse(Reason.class, past);
        return new EventRef(
                row.getLong("event"),
                row.getString("event_id"),
                row.getString("subject"),
                row.getLong("sequence"),
                reason,
                Intervals.interval(row));
    }

    /** The values of the columns {@link #COLUMNS}, followed by others. */
    @Nullable
    Object[] row(@Nullable Object... others) {
        return Stream.concat(
                        Arrays.stream(Sql.row(
                                position,
                                id,
                                subject,
                                sequence,
                                rerun(),
                                reason == Reason.MANUAL,
                                reason.ofThePast() ? Words.of(reason) : "",
                                interval == null ? null : interval.start().toEpochMilli(),
                                Sql.millis(cutoff()))),
                        Arrays.stream(others))
                .toArray();
    }

    static final String COLUMNS = "event, event_id, subject, sequence, rerun, manual, past, starts_at, ends_at";
    static final String MARKS = "?, ?, ?, ?, ?, ?, ?, CAST(? AS BIGINT), CAST(? AS BIGINT)";
}
