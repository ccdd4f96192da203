package dev.landed.web.page;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.time.Durations;
import dev.landed.explain.TableStatus;
import dev.landed.poll.StoredTable.Landing;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.Signal;
import dev.landed.snowflake.TableName;
import dev.landed.store.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table in the picture of time.
 *
 * @param lag null for a table that has no data timestamp
 * @param unknown the stretches of which nothing is known: before the oldest refresh kept, and while the table was not read
 * @param words what it shows, for those who cannot see it
 */
record Lane(
        TableStatus table, List<Bar> refreshes, @Nullable LagCurve lag, List<Span> unknown, String words) {
    /** A refresh, from its data timestamp to the read that first showed it. */
    record Bar(Span span, String title) {}

    /** @param absences the times in which the table was not read */
    static Lane of(TableStatus table, List<Timeline.Absence> absences, Axis axis) {
        List<Landing> landings = table.landings().stream()
                .sorted(Comparator.comparing(Landing::seenAt))
                .toList();
        List<Bar> bars = landings.stream()
                .filter(landing -> !landing.seenAt().isBefore(axis.from()))
                .map(landing ->
                        new Bar(axis.span(landing.dataTimestamp(), landing.seenAt()), title(table, landing, axis)))
                .toList();
        Instant knownUntil = knownUntil(table, axis);
        List<Timeline.Absence> unreadTimes = absences.stream()
                .map(absence -> untilSeen(absence, table, landings, axis))
                .sorted(Comparator.comparing(Timeline.Absence::from))
                .toList();
        Instant knownFrom = landings.isEmpty()
                ? requireNonNullElse(table.since(), axis.to())
                : landings.get(0).seenAt();
        // A table that is gone or unfilled had its last version only until then.
        Instant filledUntil = table.presence() == TableStatus.Presence.FILLED
                ? knownUntil
                : requireNonNullElse(table.since(), knownUntil);
        LagCurve lag = table.signal() == Signal.COMMIT
                ? null
                : LagCurve.of(landings, unreadTimes, filledUntil, table.targetLag(), axis)
                        .orElse(null);
        List<Span> unknown = Stream.concat(
                        Stream.of(axis.span(axis.from(), knownFrom), axis.span(knownUntil, axis.to())),
                        unreadTimes.stream().map(gap -> axis.span(gap.from(), gap.to())))
                .filter(span -> span.width() > 0)
                .toList();
        return new Lane(table, bars, lag, unknown, words(table, bars, lag));
    }

    /** The name up to its last part, which is the one that tells tables apart. */
    public String schema() {
        return table.name().substring(0, table.name().length() - bareName().length());
    }

    public String bareName() {
        return Identifiers.canonical(TableName.parse(table.name()).table());
    }

    /** An absence lasts until the first read of the table after it. */
    private static Timeline.Absence untilSeen(
            Timeline.Absence absence, TableStatus table, List<Landing> landings, Axis axis) {
        Instant readAt = table.scope() == null ? null : table.scope().readAt();
        Instant end = landings.stream()
                .filter(landing -> !landing.seenAt().isBefore(absence.to())
                        && landing.dataTimestamp().isBefore(absence.to()))
                .map(Landing::seenAt)
                .findFirst()
                .orElse(readAt == null || readAt.isBefore(absence.to()) ? axis.to() : absence.to());
        return new Timeline.Absence(absence.from(), end);
    }

    private static Instant knownUntil(TableStatus table, Axis axis) {
        var scope = table.scope();
        if (scope == null || (scope.fault() == null && !scope.overdue())) {
            return axis.to();
        }
        return requireNonNullElse(scope.readAt(), axis.from());
    }

    private static String title(TableStatus table, Landing landing, Axis axis) {
        String seen = axis.stamp(landing.seenAt());
        return table.signal() == Signal.COMMIT
                ? "A commit, seen " + seen
                : "Data as of " + axis.stamp(landing.dataTimestamp()) + ", seen landed " + seen;
    }

    private static String words(TableStatus table, List<Bar> bars, @Nullable LagCurve lag) {
        String landed = bars.isEmpty()
                ? "nothing landed."
                : Formats.counting(bars.size(), "landing") + ". The last: "
                        + bars.get(bars.size() - 1).title() + ".";
        Duration target = table.targetLag();
        String against = target == null ? "." : ", against a target of " + Durations.format(target) + ".";
        return table.name() + ": " + landed
                + (lag == null ? "" : " Lag peaked at " + Durations.format(lag.peak()) + against);
    }
}
