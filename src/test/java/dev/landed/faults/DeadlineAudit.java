package dev.landed.faults;

import static java.time.temporal.ChronoUnit.MINUTES;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.testing.Envelope;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The events of a trigger that ticks every minute, against what a subscriber to alerts received.
 *
 * @param missed ticks that had no event by their deadline
 * @param untold those of them for which no alert arrived
 * @param falseAlarms ticks that had their event in time, and an alert too
 * @param alerts alerts of any problem that opened
 * @param leftOpen those of them for which no recovery arrived
 */
record DeadlineAudit(int ticks, int missed, int untold, int falseAlarms, int alerts, int leftOpen) {
    static final Duration DEADLINE = Duration.ofSeconds(15);

    /** It judges the ticks from the trigger's first event until {@code end}. */
    static DeadlineAudit of(List<Envelope> events, List<JsonNode> arrivals, Instant end) {
        Set<String> seen = new HashSet<>();
        Set<List<JsonNode>> open = new HashSet<>();
        Set<Instant> told = new HashSet<>();
        int alerts = 0;
        for (JsonNode arrival : arrivals) {
            if (!seen.add(arrival.required("id").asText())) {
                continue;
            }
            JsonNode data = arrival.path("data");
            List<JsonNode> alert =
                    List.of(arrival.path("subject"), data.path("problem"), data.path("job"), data.path("cutoff"));
            if (arrival.required("type").asText().contains(".recovered.")) {
                open.remove(alert);
            } else {
                alerts++;
                open.add(alert);
                if (data.path("problem").asText().equals("late")) {
                    told.add(Instant.parse(data.required("cutoff").asText()));
                }
            }
        }
        int ticks = 0;
        int missed = 0;
        int untold = 0;
        int falseAlarms = 0;
        Instant first = events.isEmpty() ? end : events.get(0).time();
        for (Instant tick = first.truncatedTo(MINUTES).plus(1, MINUTES);
                tick.isBefore(end);
                tick = tick.plus(1, MINUTES)) {
            boolean inTime = servedInTime(tick, events);
            ticks++;
            missed += inTime ? 0 : 1;
            untold += !inTime && !told.contains(tick) ? 1 : 0;
            falseAlarms += inTime && told.contains(tick) ? 1 : 0;
        }
        return new DeadlineAudit(ticks, missed, untold, falseAlarms, alerts, open.size());
    }

    boolean passed() {
        return untold + falseAlarms + leftOpen == 0;
    }

    private static boolean servedInTime(Instant tick, List<Envelope> events) {
        return events.stream()
                .anyMatch(event ->
                        !event.dataTimestamp().isBefore(tick) && !event.time().isAfter(tick.plus(DEADLINE)));
    }
}
