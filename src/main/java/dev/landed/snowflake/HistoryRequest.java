package dev.landed.snowflake;

import static java.util.stream.Collectors.groupingBy;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a round of refresh history asks for.
 *
 * @param after for each table, the data timestamp after which its refreshes are wanted
 * @param through the newest data timestamp that is wanted. Later refreshes may be given too
 * @param listed every table that is known, asked about or not, since all their rows count towards a statement's limit
 */
public record HistoryRequest(Map<TableName, Instant> after, Instant through, Collection<ListedTable> listed) {

    /** How many statements it takes if the tables refresh as their target lags suggest. */
    public long expectedStatements() {
        HistoryPlan plan = new HistoryPlan(JdbcAccount.MOST_ROWS);
        return byDatabase().values().stream()
                .mapToLong(
                        part -> plan.of(part, through.minus(HistoryReader.KEPT)).size())
                .sum();
    }

    Map<String, HistoryRequest> byDatabase() {
        Map<String, List<ListedTable>> listedByDatabase =
                listed.stream().collect(groupingBy(table -> table.name().database()));
        Map<String, HistoryRequest> parts = new TreeMap<>();
        after.forEach((table, start) -> parts.computeIfAbsent(
                        table.database(),
                        database -> new HistoryRequest(
                                new HashMap<>(), through, listedByDatabase.getOrDefault(database, List.of())))
                .after()
                .put(table, start));
        return parts;
    }
}
