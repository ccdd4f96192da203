package dev.landed.check;

import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.Section;
import dev.landed.base.yaml.ValueType;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.event.RunKey;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.TableName;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Input;
import dev.landed.trigger.Intervals;
import dev.landed.trigger.Subject;
import dev.landed.trigger.TimeRules;
import dev.landed.trigger.TimeSection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a trigger finds the intervals whose rows have changed since their last event.
 *
 * @param ownColumns the tables that name their own time column
 * @param every null to look only at each tick
 * @param zone that of a TIMESTAMP_NTZ column, or null if it is not known
 */
public record LateRows(
        String column,
        Map<TableName, String> ownColumns,
        Duration within,
        @Nullable Duration every,
        List<String> ignore,
        @Nullable ZoneId zone) {
    static final Keys KEYS = new Keys("late-rows");
    private static final ValueType<String> A_COLUMN = ValueTypes.text(Identifiers::column);
    private static final Key<Optional<String>> COLUMN =
            KEYS.required("column", A_COLUMN, "The date or time that puts a row in an interval");
    private static final Key<Duration> WITHIN =
            KEYS.withDefault("within", ValueTypes.DURATION, "30d", "For how long after its end an interval is watched");
    private static final Key<Optional<Duration>> EVERY = KEYS.optional(
            "every", ValueTypes.DURATION, "Also look between ticks, at most this often, and only if a table has moved");
    private static final Key<List<String>> IGNORE =
            KEYS.list("ignore", A_COLUMN, "Columns that do not count, such as a load time");
    private static final Key<Optional<ZoneId>> TIMEZONE = KEYS.optional(
            "timezone",
            TimeSection.ZONE,
            "The zone of a `TIMESTAMP_NTZ` column. It is required for one, unless the trigger's zone is UTC");

    /** A fixed time, so that a configuration is valid or not whatever the date. */
    private static final Instant SOME_TIME = Instant.parse("2026-01-01T00:00:00Z");

    static LateRows read(Section section, Map<TableName, String> ownColumns, TimeRules time) {
        Cutoff cutoff = time.cutoff();
        Duration within = section.get(WITHIN);
        if (cutoff == null) {
            section.place().problem("needs cutoff, which says what the intervals are");
        } else if (tooMany(cutoff, within)) {
            section.place().problem("looks back over more than 10,000 intervals. Give it a shorter within");
        }
        boolean utc = time.zone().normalized().equals(ZoneOffset.UTC);
        return new LateRows(
                section.get(COLUMN).orElse(""),
                ownColumns,
                within,
                section.get(EVERY).orElse(null),
                section.get(IGNORE).stream().distinct().sorted().toList(),
                section.get(TIMEZONE).orElse(utc ? ZoneOffset.UTC : null));
    }

    /** Counted from a tick, since a cutoff may have none for months. */
    private static boolean tooMany(Cutoff cutoff, Duration within) {
        Instant first = cutoff.after(SOME_TIME);
        return cutoff.ticksAfter(first).limit(Intervals.MOST + 1).noneMatch(first.plus(within)::isBefore);
    }

    public String columnOf(TableName table) {
        return ownColumns.getOrDefault(table, column);
    }

    /** Fingerprints can be compared only while this stays the same. */
    public String definition(Subject subject) {
        return RunKey.hash(List.of(
                subject.inputs().stream()
                        .filter(Input::fires)
                        .map(input -> input.name() + "." + columnOf(input.name()))
                        .toList()
                        .toString(),
                within.toString(),
                ignore.toString(),
                String.valueOf(zone),
                subject.trigger().time().zone().getId()));
    }
}
