package dev.landed.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.testing.Envelope;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The events of a trigger with a check, against the rows that each table had at their {@code as_of}.
 *
 * @param onBadRows events at whose {@code as_of} the table had a row that fails the check
 * @param unchecked events that have no {@code as_of}, or one from before their version, or no passed check
 * @param unannounced tables whose last refresh, which is a good one, has no event
 */
record RowsAudit(int badRefreshes, int events, int onBadRows, int unchecked, int unannounced) {
    /** The simulator may date a commit this much after its clock, to keep it behind an earlier reading. */
    private static final Duration COMMIT_SLACK = Duration.ofMillis(3);

    record Refresh(String table, Instant at, Instant dataTimestamp, boolean good) {}

    /** Both lists are oldest first. */
    static RowsAudit of(List<Envelope> events, List<Refresh> refreshes) {
        Map<String, TreeMap<Instant, Refresh>> byTable = refreshes.stream()
                .collect(groupingBy(
                        Refresh::table, toMap(Refresh::at, refresh -> refresh, (older, newer) -> newer, TreeMap::new)));
        int onBadRows = 0;
        int unchecked = 0;
        for (Envelope event : events) {
            JsonNode data = event.json().path("data");
            Instant asOf = data.has("as_of") ? Instant.parse(data.get("as_of").asText()) : Instant.EPOCH;
            NavigableMap<Instant, Refresh> upToThen = byTable.get(table(event)).headMap(asOf, true);
            if (upToThen.isEmpty()
                    || upToThen.lastEntry().getValue().dataTimestamp().isBefore(event.dataTimestamp())
                    || !data.at("/checks/0/outcome").asText().equals("passed")) {
                unchecked++;
            } else if (!isGood(upToThen.lastEntry()) && !isGood(upToThen.floorEntry(asOf.minus(COMMIT_SLACK)))) {
                onBadRows++;
            }
        }
        long unannounced = byTable.values().stream()
                .map(history -> history.lastEntry().getValue())
                .filter(last -> events.stream()
                        .noneMatch(event -> table(event).equals(last.table())
                                && event.dataTimestamp().equals(last.dataTimestamp())))
                .count();
        long bad = refreshes.stream().filter(refresh -> !refresh.good()).count();
        return new RowsAudit((int) bad, events.size(), onBadRows, unchecked, (int) unannounced);
    }

    boolean passed() {
        return onBadRows + unchecked + unannounced == 0;
    }

    private static boolean isGood(Map.Entry<Instant, Refresh> refresh) {
        return refresh != null && refresh.getValue().good();
    }

    private static String table(Envelope event) {
        return event.tables().get(0).name();
    }
}
