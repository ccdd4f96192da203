package dev.landed.doctor;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Spelling;
import dev.landed.base.text.Words;
import dev.landed.check.FingerprintQuery;
import dev.landed.check.LateRows;
import dev.landed.snowflake.Identifiers;
import dev.landed.snowflake.Inspection;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TimeType;
import dev.landed.trigger.Cutoff;
import dev.landed.trigger.Input;
import dev.landed.trigger.Interval;
import dev.landed.trigger.Subject;
import dev.landed.trigger.Trigger;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Tries one trigger's {@code late-rows} as the reader: it reads each table's columns, and compiles its statement. */
final class LateRowsChecks {
    private static final String NAME = "late-rows";
    private static final int TICKS_TRIED = 100;

    private final Inspection snowflake;
    private final Trigger trigger;
    private final LateRows late;
    private final Cutoff cutoff;
    private final Instant now;
    private final List<Check> checks = new ArrayList<>();
    private final Set<String> columnsSeen = new HashSet<>();

    LateRowsChecks(Inspection snowflake, Trigger trigger, Instant now) {
        this.snowflake = snowflake;
        this.trigger = trigger;
        this.now = now;
        late = requireNonNull(trigger.quality().lateRows());
        cutoff = requireNonNull(trigger.time().cutoff());
    }

    /**
     * Gives the findings.
     *
     * @param sample the subjects to try, out of so many that are ready
     * @param select the grants that let the reader read a table
     */
    List<Check> on(List<Subject> sample, int ready, Function<TableName, List<String>> select) {
        List<TableName> tables = sample.stream()
                .flatMap(subject -> subject.inputs().stream())
                .filter(Input::fires)
                .map(Input::name)
                .toList();
        if (tables.isEmpty()) {
            return List.of(Check.warning(
                    NAME,
                    "The late-rows of " + trigger.name()
                            + " was not tried, since its tables are not all visible and refreshed."));
        }
        List<Interval> intervals = cutoff.intervalsFrom(
                        cutoff.atOrBefore(cutoff.atOrBefore(now).minus(late.within())))
                .takeWhile(interval -> !interval.end().isAfter(now))
                .toList();
        for (TableName table : tables) {
            try {
                compile(table, intervals);
            } catch (ReadFailure failure) {
                checks.add(Check.failed(
                                NAME,
                                trigger.name() + " cannot look for late rows in " + table + ". " + failure.getMessage())
                        .fixedBy(failure.lacksGrant() || failure.notVisible() ? select.apply(table) : List.of()));
            }
        }
        if (checks.stream().noneMatch(check -> check.status() == Check.Status.FAILED)) {
            checks.add(Check.ok(
                    NAME,
                    "Compiled the look for late rows of %s, over %s of %s."
                            .formatted(
                                    trigger.name(),
                                    Words.count(intervals.size(), "interval"),
                                    Words.count(tables.size(), "table"))));
            late.ignore().stream()
                    .filter(column -> !columnsSeen.contains(column))
                    .forEach(column -> checks.add(Check.warning(
                            NAME,
                            trigger.name() + " ignores " + Identifiers.canonical(column) + ", which none of "
                                    + (sample.size() < ready ? "the tables that were tried" : "its tables") + " has."
                                    + Spelling.nearest(column, columnsSeen)
                                            .map(nearest -> " Did you mean " + Identifiers.canonical(nearest) + "?")
                                            .orElse(""))));
        }
        return checks;
    }

    private void compile(TableName table, List<Interval> intervals) throws ReadFailure {
        Map<String, String> columns = snowflake.columns(table);
        columnsSeen.addAll(columns.keySet());
        FingerprintQuery query = FingerprintQuery.of(columns, table, trigger, intervals, now);
        snowflake.compile(query.sql());
        if (query.type() == TimeType.DATE && !ticksAtMidnight()) {
            checks.add(
                    Check.warning(
                            NAME,
                            "The column " + Identifiers.canonical(query.column()) + " of " + table
                                    + " is a DATE, but the intervals of "
                                    + trigger.name()
                                    + " do not all start at midnight. A row counts as its date's midnight, so its interval may have the day before as its date."));
        }
    }

    private boolean ticksAtMidnight() {
        return cutoff.ticksAfter(now)
                .limit(TICKS_TRIED)
                .allMatch(tick -> cutoff.written(tick).toLocalTime().equals(LocalTime.MIDNIGHT));
    }
}
