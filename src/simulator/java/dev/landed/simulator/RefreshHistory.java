package dev.landed.simulator;

import static dev.landed.simulator.SimulatorJson.JSON;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.landed.simulator.PastRefreshes.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code DYNAMIC_TABLE_REFRESH_HISTORY}. */
final class RefreshHistory {
    private static final List<Column> COLUMNS = Column.list("""
            NAME SCHEMA_NAME DATABASE_NAME STATE STATE_CODE STATE_MESSAGE QUERY_ID DATA_TIMESTAMP:TIMESTAMP_LTZ
            GRAPH_HISTORY_VALID_FROM:TIMESTAMP_LTZ REFRESH_START_TIME:TIMESTAMP_LTZ REFRESH_END_TIME:TIMESTAMP_LTZ
            COMPLETION_TARGET:TIMESTAMP_LTZ TARGET_LAG_SEC:FIXED QUALIFIED_NAME LAST_COMPLETED_DEPENDENCY:OBJECT
            STATISTICS:OBJECT REFRESH_ACTION REFRESH_TRIGGER WAREHOUSE INPUTS_WITH_CHANGED_DATA:ARRAY REINIT_REASON
            EXECUTE_AS_USER SECONDARY_ROLE_NAMES""");
    private static final Comparator<Entry> NEWEST_FIRST =
            Comparator.comparing(Entry::end).thenComparingLong(Entry::id).reversed();
    private static final Comparator<Entry> LAST_NAME_FIRST =
            Comparator.comparing(Entry::name).reversed().thenComparing(NEWEST_FIRST);

    private RefreshHistory() {}

    static Result run(FunctionCall call) {
        call.allow("DATA_TIMESTAMP_START", "DATA_TIMESTAMP_END", "RESULT_LIMIT", "NAME", "NAME_PREFIX", "ERROR_ONLY");
        Model model = call.query().model;
        Instant seenAt = model.timeline.now().minus(model.historyLag);
        Predicate<Instant> window = window(call, model);
        boolean errorsOnly = call.text("ERROR_ONLY").map(Boolean::valueOf).orElse(false);
        String errors = model.has(Quirk.ERROR_ONLY_OMITS_UPSTREAM) ? "FAILED|CANCELLED" : ".*FAILED|CANCELLED";
        Predicate<QualifiedName> named = call.named();
        String prefix = call.text("NAME_PREFIX").orElse("");
        List<String> scope = call.scope();
        List<@Nullable Object[]> rows = new ArrayList<>();
        model.history
                .entries(name -> name.isIn(scope)
                        && named.test(name)
                        && model.qualified(name).regionMatches(true, 0, prefix, 0, prefix.length()))
                .filter(entry -> entry.table().granted
                        && window.test(entry.dataTimestamp())
                        && !entry.start().isAfter(seenAt))
                .filter(entry -> !errorsOnly
                        || (!entry.end().isAfter(seenAt)
                                && entry.outcome().state().matches(errors)))
                .sorted(model.has(Quirk.HISTORY_CUTS_BY_NAME) ? LAST_NAME_FIRST : NEWEST_FIRST)
                .limit(call.limit())
                .forEachOrdered(entry -> rows.add(row(model, entry, !entry.end().isAfter(seenAt))));
        model.history.rowsServed += rows.size();
        return new Result(COLUMNS, rows);
    }

    private static Predicate<Instant> window(FunctionCall call, Model model) {
        Instant now = model.timeline.now();
        Instant horizon = now.minus(PastRefreshes.RETENTION);
        Optional<Instant> end = call.time("DATA_TIMESTAMP_END");
        Instant start = call.time("DATA_TIMESTAMP_START").orElse(end.orElse(now).minus(Duration.ofDays(1)));
        if (start.isBefore(horizon) && !model.has(Quirk.HISTORY_CLAMPS_OLD_START)) {
            throw SnowflakeError.invalidValue("Cannot retrieve data from more than 7 days ago.");
        }
        Instant first = start.plusNanos(model.has(Quirk.HISTORY_EXCLUDES_START) ? 1 : 0);
        // On a clock that stands still, manual refreshes are stamped a little ahead of now.
        Instant last = end.orElse(Instant.MAX).minusNanos(model.has(Quirk.HISTORY_EXCLUDES_END) ? 1 : 0);
        return time -> !time.isBefore(horizon) && !time.isBefore(first) && !time.isAfter(last);
    }

    private static @Nullable Object[] row(Model model, Entry entry, boolean ended) {
        QualifiedName name = entry.name();
        RefreshOutcome outcome = entry.outcome();
        RefreshState state = RefreshState.of(model, entry);
        Long lag = entry.table().targetLagSeconds();
        return Result.row(
                name.table(),
                name.schema(),
                name.database(),
                ended ? state.state() : "EXECUTING",
                ended ? state.code() : null,
                ended ? state.message() : null,
                state.queryId(),
                entry.dataTimestamp(),
                entry.table().createdOn,
                entry.start(),
                ended ? entry.end() : null,
                lag == null ? null : entry.dataTimestamp().plusSeconds(lag),
                lag,
                model.qualified(name),
                JSON.createObjectNode(),
                ended ? statistics(entry) : null,
                outcome.action(),
                entry.trigger(),
                outcome.isNoData() ? null : "TRANSFORM_WH",
                outcome.isNoData() ? null : JSON.createArrayNode(),
                null,
                null,
                null);
    }

    private static ObjectNode statistics(Entry entry) {
        ObjectNode statistics = JSON.createObjectNode()
                .put("compilationTimeMs", 0)
                .put(
                        "executionTimeMs",
                        Duration.between(entry.start(), entry.end()).toMillis())
                .put("queuedTimeMs", 0);
        RefreshOutcome outcome = entry.outcome();
        if (outcome.succeeded()) {
            statistics
                    .put("numAddedPartitions", Long.signum(outcome.insertedRows()))
                    .put("numCopiedRows", 0)
                    .put("numDeletedRows", outcome.deletedRows())
                    .put("numInsertedRows", outcome.insertedRows())
                    .put("numRemovedPartitions", Long.signum(outcome.deletedRows()));
        }
        return statistics;
    }
}
