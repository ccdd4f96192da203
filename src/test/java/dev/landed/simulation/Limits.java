package dev.landed.simulation;

import static dev.landed.simulation.Invariant.NEVER_EARLY;

import dev.landed.event.Event;
import dev.landed.event.LandedData;
import dev.landed.event.LandedTable;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Baseline;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks that no event breaks its trigger's limits, or announces what {@code first-run: skip} was to pass over. */
final class Limits {
    private final Set<TableName> listedBeforeBaseline = new HashSet<>();

    void listedBeforeBaseline(Map<TableName, TableState> lastRead) {
        lastRead.forEach((table, state) -> {
            if (state instanceof TableState.Filled || state instanceof TableState.Unfilled) {
                listedBeforeBaseline.add(table);
            }
        });
    }

    void check(Event event, LandedData data, Optional<Baseline> baseline) {
        if (data.trigger().equals(Setup.LIMITED)) {
            LandedTable a = data.tables().get(0);
            LandedTable b = data.tables().get(1);
            NEVER_EARLY.check(!event.time().isAfter(a.dataTimestamp().plus(Setup.MAX_AGE)), "%s is too old", event);
            NEVER_EARLY.check(b.rows() >= Setup.MIN_ROWS, "%s has too few rows", event);
            NEVER_EARLY.check(
                    Duration.between(a.dataTimestamp(), b.dataTimestamp()).abs().compareTo(Setup.MAX_SKEW) <= 0,
                    "%s is skewed",
                    event);
        }
        if (data.trigger().equals(Setup.SKIPPING)) {
            LandedTable table = data.tables().get(0);
            NEVER_EARLY.check(baseline.isPresent(), "%s came before its baseline", event);
            NEVER_EARLY.check(
                    listedBeforeBaseline.contains(table.name())
                            || table.previousDataTimestamp() != null
                            || !table.dataTimestamp().isBefore(baseline.get().takenAt()),
                    "%s announces data that only a late grant revealed",
                    event);
        }
    }
}
