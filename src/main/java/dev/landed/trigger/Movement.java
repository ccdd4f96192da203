package dev.landed.trigger;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.landed.snowflake.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a subject's tables have been moving, for {@code settle}.
 *
 * @param versions those of its {@code tables}, as they were last seen
 * @param first when they began to move, after being quiet
 */
public record Movement(String versions, Instant first, Instant last) {

    /** Tables that never stop moving must not hold their jobs for ever. */
    private static final int LONGEST_WAIT_IN_SETTLES = 6;

    /** Takes in a read. Tables that are seen for the first time may just have moved. Null without {@code settle}. */
    public static @Nullable Movement after(
            @Nullable Movement before, Subject subject, Function<Input, TableState> readings, Instant now) {
        Duration settle = subject.trigger().policy().settle();
        if (settle == null) {
            return null;
        }
        List<TableState> tables =
                subject.inputs().stream().filter(Input::fires).map(readings).toList();
        if (tables.stream().anyMatch(TableState.Unreachable.class::isInstance)) {
            return before;
        }
        String versions = tables.stream()
                .map(table -> table instanceof TableState.Filled filled ? CursorFormat.write(filled.version()) : "")
                .collect(joining(" "));
        if (before != null && before.versions.equals(versions)) {
            return before;
        }
        return new Movement(
                versions, before != null && now.isBefore(before.last.plus(settle)) ? before.first : now, now);
    }

    /** When the subject counts as settled, unless a table moves again. */
    public Instant settlesAt(Duration settle, Cursor cursor) {
        Instant heldSince = Collections.max(List.of(first, requireNonNullElse(cursor.lastEventAt(), first)));
        return Collections.min(
                List.of(last.plus(settle), heldSince.plus(settle.multipliedBy(LONGEST_WAIT_IN_SETTLES))));
    }
}
