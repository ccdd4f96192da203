package dev.landed.doctor;

import static java.util.stream.Collectors.toMap;

import dev.landed.config.Config;
import dev.landed.snowflake.Inspection;
import dev.landed.snowflake.ListedTable;
import dev.landed.snowflake.ReadFailure;
import dev.landed.snowflake.SucceededRefresh;
import dev.landed.snowflake.TableDescription;
import dev.landed.snowflake.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Tries refresh history if the configuration names a warehouse, and otherwise makes sure that none is attached.
 *
 * @param fastestRefresh the least time from a data timestamp to its commit, for the tables whose history was read
 */
record WarehouseCheck(Check check, Map<TableName, Duration> fastestRefresh) {
    private static final String NAME = "warehouse";
    private static final int MOST_TABLES = 20;
    private static final Duration LOOK_BACK = Duration.ofHours(1);
    private static final Check UNKNOWN =
            Check.warning(NAME, "None is configured. Whether the user has a default warehouse is unknown.");

    static WarehouseCheck of(
            Inspection snowflake,
            Optional<Inspection.Identity> identity,
            Config config,
            Survey survey,
            Consumer<String> notice) {
        String warehouse = config.snowflake().warehouse();
        if (warehouse == null) {
            return new WarehouseCheck(identity.map(WarehouseCheck::unconfigured).orElse(UNKNOWN), Map.of());
        }
        Map<TableName, Instant> after = sample(config, survey);
        if (after.isEmpty()) {
            return new WarehouseCheck(
                    Check.warning(NAME, warehouse + " was not tried, since no watched dynamic table has refreshed."),
                    Map.of());
        }
        notice.accept("Reading refresh history, which may wake warehouse " + warehouse + ".");
        try {
            Map<TableName, List<SucceededRefresh>> history = snowflake.successes(after);
            Check check = history.isEmpty()
                    ? Check.warning(
                            NAME,
                            "Refresh history has no row for the latest refreshes that SHOW lists, so fire-on: change would fire with changed: null. Check that the role has MONITOR.")
                    : Check.ok(NAME, "Refresh history answers on " + warehouse + ".");
            return new WarehouseCheck(check, fastest(history));
        } catch (ReadFailure failure) {
            List<String> fix = failure.kind() == ReadFailure.Kind.WAREHOUSE && !failure.overQuota()
                    ? survey.grants().useWarehouse(warehouse)
                    : List.of();
            return new WarehouseCheck(
                    Check.failed(NAME, "Refresh history cannot be read. " + failure.getMessage())
                            .fixedBy(fix),
                    Map.of());
        }
    }

    private static Check unconfigured(Inspection.Identity identity) {
        return identity.warehouse() == null
                ? Check.ok(NAME, "The session has no warehouse, so nothing that Landed sends can wake one.")
                : Check.warning(
                        NAME,
                        ("The user's default warehouse, %s, attaches itself to Landed's session. Landed sends nothing that is known to need it, "
                                        + "but only ALTER USER ... UNSET DEFAULT_WAREHOUSE makes that certain.")
                                .formatted(identity.warehouse()));
    }

    /** The tables under a limit on time come first, since their history shows whether it can pass. */
    private static Map<TableName, Instant> sample(Config config, Survey survey) {
        Stream<ListedTable> limited = config.triggers().stream()
                .flatMap(trigger -> trigger.inputs().stream()
                        .filter(input ->
                                input.maxAge() != null || trigger.policy().maxSkew() != null))
                .flatMap(input -> survey.observation(input).stream());
        return Stream.concat(limited, survey.watched().stream().map(TableDescription::observation))
                .filter(table -> table.dataTimestamp().isPresent())
                .distinct()
                .limit(MOST_TABLES)
                .collect(toMap(
                        ListedTable::name,
                        table -> table.dataTimestamp().orElseThrow().minus(LOOK_BACK)));
    }

    /** NO_DATA refreshes are left out: they are quick, and would hide a limit that every refresh with new rows fails. */
    private static Map<TableName, Duration> fastest(Map<TableName, List<SucceededRefresh>> history) {
        return history.values().stream()
                .flatMap(List::stream)
                .filter(row -> !row.noData() && row.endedAt() != null)
                .collect(toMap(
                        SucceededRefresh::table,
                        row -> Duration.between(row.dataTimestamp(), row.endedAt()),
                        (a, b) -> a.compareTo(b) < 0 ? a : b));
    }
}
