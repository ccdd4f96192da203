package dev.landed.replay;

import dev.landed.snowflake.TableState;
import dev.landed.snowflake.Version;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What SHOW would have said of one table, as time moves on. */
final class TablePlayer {
    /** History has no row counts. This one passes every limit on rows. */
    static final long ROWS = Long.MAX_VALUE;

    /** History keeps the refreshes from before a replace, but does not say when the table that was replaced had been created. */
    static final Instant UNKNOWN_CREATION = Instant.EPOCH;

    private final List<PastRefresh> refreshes;
    private final @Nullable Instant createdOn;
    private int played;
    private long writes;
    private Version.@Nullable Refresh version;
    private Instant now = Instant.MIN;

    TablePlayer(TableHistory history) {
        refreshes = history.unpack();
        createdOn = history.createdOn();
    }

    /** The first time at which the table's state is known. That of an old table is unknown before its first refresh here. */
    Instant knownFrom(Instant oldestRead) {
        boolean replaced = !refreshes.isEmpty() && !ofPresentTable(refreshes.get(0));
        boolean readSinceCreation = !replaced && (createdOn == null || createdOn.isAfter(oldestRead));
        if (readSinceCreation && (createdOn == null || !refreshes.isEmpty())) {
            return Instant.MIN;
        }
        return refreshes.isEmpty() ? Instant.MAX : refreshes.get(0).landedAt();
    }

    /** The first time at which the name is known to have had a table. */
    Instant existsFrom() {
        if (createdOn == null) {
            return Instant.MIN;
        }
        return refreshes.isEmpty() || createdOn.isBefore(refreshes.get(0).landedAt())
                ? createdOn
                : refreshes.get(0).landedAt();
    }

    void advanceTo(Instant time) {
        now = time;
        for (; played < refreshes.size() && !refreshes.get(played).landedAt().isAfter(time); played++) {
            PastRefresh refresh = refreshes.get(played);
            Version.Refresh next = new Version.Refresh(
                    createdOn != null && ofPresentTable(refresh) ? createdOn : UNKNOWN_CREATION,
                    refresh.dataTimestamp());
            // A refresh by hand may have overtaken this one.
            if (version == null || next.advancedFrom(version)) {
                version = next;
            }
            writes += refresh.wrote() ? 1 : 0;
        }
    }

    /** When the state next changes, or {@link Instant#MAX}. */
    Instant nextChange() {
        if (now.isBefore(existsFrom())) {
            return existsFrom();
        }
        return played < refreshes.size() ? refreshes.get(played).landedAt() : Instant.MAX;
    }

    /** The rule takes a change of size for a write, so the count of writes stands in for the bytes. */
    TableState state() {
        if (version != null) {
            return new TableState.Filled(version, ROWS, writes);
        }
        return now.isBefore(existsFrom()) ? new TableState.Absent() : new TableState.Unfilled();
    }

    /** The refresh that fills a new table may have a data timestamp from before its creation, but ends after it. */
    private boolean ofPresentTable(PastRefresh refresh) {
        return createdOn != null
                && (refresh.landedAt().toEpochMilli() >= createdOn.toEpochMilli()
                        || !refresh.dataTimestamp().isBefore(createdOn));
    }
}
