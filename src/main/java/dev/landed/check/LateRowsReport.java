package dev.landed.check;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Phrases;
import dev.landed.base.time.Durations;
import dev.landed.event.LandedInterval;
import dev.landed.problem.Snapshot;
import dev.landed.snowflake.Identifiers;
import dev.landed.trigger.Input;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A trigger's {@code late-rows}, and what it has found for a subject.
 *
 * @param columns the time columns of its tables, each once
 * @param every null if it looks only at each tick
 * @param lookedAt null before the first look under this rule, and for an {@code each} trigger as a whole
 * @param restated the newest of the watched intervals that have been restated, newest first
 */
public record LateRowsReport(
        List<String> columns,
        String within,
        @Nullable String every,
        List<String> ignore,
        @Nullable Instant lookedAt,
        List<Restated> restated) {
    private static final int RESTATED_SHOWN = 5;

    /** An interval in words, with its rows before it was last restated and now. A count is null if it was not taken. */
    public record Restated(
            String day,
            @Nullable Long previousRows,
            @Nullable Long rows) {}

    /** Null for a trigger without {@code late-rows}. */
    public static @Nullable LateRowsReport of(Snapshot snapshot, Trigger trigger, Optional<Subject> subject) {
        LateRows late = trigger.quality().lateRows();
        if (late == null) {
            return null;
        }
        Stream<String> columns = trigger.perTable()
                ? Stream.of(late.column())
                : trigger.inputs().stream().filter(Input::fires).map(input -> late.columnOf(input.name()));
        Optional<Instant> lookedAt = subject.flatMap(one -> new LateLooks(snapshot.tx())
                .of(one.name())
                .filter(look -> look.definition().equals(late.definition(one)))
                .map(LateLooks.Look::at));
        return new LateRowsReport(
                columns.distinct().map(Identifiers::canonical).toList(),
                Durations.format(late.within()),
                late.every() == null ? null : Durations.format(late.every()),
                late.ignore().stream().map(Identifiers::canonical).toList(),
                lookedAt.orElse(null),
                subject.stream()
                        .flatMap(one -> new Intervals(snapshot.tx())
                                .restated(one.name(), snapshot.now().minus(late.within()), RESTATED_SHOWN).stream())
                        .map(entry -> new Restated(
                                entry.interval().inWords(trigger.time().zone()), entry.countBefore(), entry.countNow()))
                        .toList());
    }

    /** A few sentences for people. */
    public String inWords(Instant now) {
        return "Late rows: Landed looks back " + within + " by " + Phrases.list(columns)
                + (ignore.isEmpty() ? "" : ", ignoring " + Phrases.list(ignore))
                + ", at each tick" + (every == null ? "." : " and at most every " + every + " in between.")
                + (lookedAt == null ? "" : " It last looked " + Phrases.relative(lookedAt, now) + ".")
                + restated.stream()
                        .map(one -> " " + one.day() + " was "
                                + LandedInterval.restatedInWords(one.previousRows(), one.rows()) + ".")
                        .collect(joining());
    }
}
