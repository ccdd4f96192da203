package dev.landed.simulation;

import static dev.landed.simulation.Invariant.CHECKED_FIRST;
import static dev.landed.simulation.Invariant.NEVER_EARLY;

import dev.landed.check.CheckQuery;
import dev.landed.check.DataCheck;
import dev.landed.config.Config;
import dev.landed.event.LandedData;
import dev.landed.event.LandedTable;
import dev.landed.snowflake.TableName;
import dev.landed.snowflake.TableState;
import dev.landed.trigger.Reason;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Answers the checks, and holds each event of the trigger that has them against the answers that were really given. */
final class CheckAudit {
    private record Question(DataCheck check, Instant asOf) {}

    /** The rows of one time never change, so neither does a count. */
    private final Map<Question, Long> counts = new HashMap<>();

    private boolean forced;

    List<Long> count(CheckQuery query, BooleanSupplier bad) {
        Stream<Long> failures = query.checks().stream()
                .map(check -> counts.computeIfAbsent(
                        new Question(check, query.asOf()), first -> bad.getAsBoolean() ? 1L : 0L));
        return Stream.concat(failures, Stream.of(1L).filter(anyRows -> query.looksForRows()))
                .toList();
    }

    void asked(boolean force) {
        forced |= force;
    }

    /** Its versions may be older than the last read's, but are of the same tables, and no newer than its as_of. */
    void check(LandedData data, Config config, Map<TableName, TableState> lastRead) {
        CHECKED_FIRST.check(data.asOf() != null, "%s has no as_of", data);
        if (data.checksSkipped()) {
            CHECKED_FIRST.check(forced && data.reason() == Reason.MANUAL, "no one forced %s", data);
        } else {
            config.trigger(data.trigger()).orElseThrow().quality().checks().stream()
                    .filter(DataCheck::blocking)
                    .forEach(check -> {
                        Long count = counts.get(new Question(check, data.asOf()));
                        CHECKED_FIRST.check(
                                count != null && count == 0, "%s counted %s at %s", check.name(), count, data.asOf());
                    });
        }
        for (LandedTable table : data.tables()) {
            CHECKED_FIRST.check(!table.dataTimestamp().isAfter(data.asOf()), "%s is newer than %s", table, data.asOf());
            TableState read = lastRead.get(table.name());
            NEVER_EARLY.check(
                    read == null
                            || read instanceof TableState.Unreachable
                            || (read instanceof TableState.Filled filled
                                    && filled.version()
                                            .generation()
                                            .equals(table.version().generation())),
                    "%s names %s, and the last read said %s",
                    data.trigger(),
                    table,
                    read);
        }
    }
}
