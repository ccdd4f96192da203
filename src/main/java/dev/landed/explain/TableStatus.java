package dev.landed.explain;

import dev.landed.poll.StoredTable;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.CursorEntry;
import dev.landed.trigger.Input;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A watched table as the last complete read showed it.
 *
 * @param fires false under {@code requires}
 * @param scope what reads it, or null until a read has been tried
 * @param since when a read first showed it as it is now
 * @param announced the data timestamp in the subject's cursor
 * @param nearest for an absent table, a visible one with a similar name
 * @param landings newest first
 */
public record TableStatus(
        String name,
        Signal signal,
        boolean fires,
        Presence presence,
        Status.@Nullable ScopeStatus scope,
        @Nullable Instant since,
        @Nullable Instant dataTimestamp,
        @Nullable Instant announced,
        @Nullable Long rows,
        @Nullable Duration targetLag,
        boolean suspended,
        @Nullable String nearest,
        List<StoredTable.Landing> landings,
        List<Incident> incidents) {

    public enum Presence {
        /** No read has listed or missed it yet. */
        UNREAD,
        ABSENT,
        UNFILLED,
        FILLED
    }

    /** The status of each input, in their order. */
    static List<TableStatus> of(StoreSnapshot snapshot, List<Input> inputs, Cursor cursor) {
        snapshot.rows().readAhead(inputs.stream().map(Input::name).toList());
        return inputs.stream()
                .map(input -> of(
                        snapshot,
                        input,
                        snapshot.rows().table(input.name(), input.signal()).orElse(null),
                        cursor.entries().get(input.name()) instanceof CursorEntry.At at
                                ? at.table().dataTimestamp().orElse(null)
                                : null,
                        Incident.among(snapshot.rows().problemsOf(input.name()), snapshot.now())))
                .toList();
    }

    private static TableStatus of(
            StoreSnapshot snapshot,
            Input input,
            @Nullable StoredTable seen,
            @Nullable Instant announced,
            List<Incident> incidents) {
        String name = input.name().toString();
        Status.ScopeStatus scope = snapshot.reads().scopeOf(input, seen).orElse(null);
        if (seen == null) {
            return new TableStatus(
                    name,
                    input.signal(),
                    input.fires(),
                    Presence.UNREAD,
                    scope,
                    null,
                    null,
                    announced,
                    null,
                    null,
                    false,
                    null,
                    List.of(),
                    incidents);
        }
        return new TableStatus(
                name,
                input.signal(),
                input.fires(),
                presence(seen.reading()),
                scope,
                seen.since(),
                seen.dataTimestamp().orElse(null),
                announced,
                seen.reading() instanceof TableState.Filled filled ? filled.rows() : null,
                seen.targetLag(),
                seen.suspended(),
                seen.nearest(),
                seen.landings(),
                incidents);
    }

    private static Presence presence(TableState reading) {
        if (reading instanceof TableState.Filled) {
            return Presence.FILLED;
        }
        return reading instanceof TableState.Absent ? Presence.ABSENT : Presence.UNFILLED;
    }
}
