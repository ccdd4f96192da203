package dev.landed.faults;

import com.fasterxml.jackson.databind.JsonNode;
import dev.landed.testing.Envelope;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The closings of alerts that a subscriber received, against the events of the trigger with a deadline.
 *
 * @param unopened closings of an alert that was not open
 * @param untrue those that call a late interval recovered before it had its event
 */
record RecoveryAudit(int closings, int unopened, int untrue) {

    static RecoveryAudit of(List<Envelope> events, List<JsonNode> arrivals) {
        Set<String> seen = new HashSet<>();
        Set<List<JsonNode>> open = new HashSet<>();
        int closings = 0;
        int unopened = 0;
        int untrue = 0;
        for (JsonNode arrival : arrivals.stream()
                .filter(one -> seen.add(one.required("id").asText()))
                .toList()) {
            JsonNode data = arrival.path("data");
            List<JsonNode> alert =
                    List.of(arrival.path("subject"), data.path("problem"), data.path("job"), data.path("cutoff"));
            if (!arrival.required("type").asText().contains(".recovered.")) {
                open.add(alert);
                continue;
            }
            closings++;
            unopened += open.remove(alert) ? 0 : 1;
            if (data.path("problem").asText().equals("late")) {
                Instant closed = Instant.parse(arrival.required("time").asText());
                untrue += events.stream()
                                .anyMatch(
                                        event -> event.json().at("/data/cutoff").equals(data.path("cutoff"))
                                                && !event.time().isAfter(closed))
                        ? 0
                        : 1;
            }
        }
        return new RecoveryAudit(closings, unopened, untrue);
    }

    boolean passed() {
        return unopened + untrue == 0;
    }
}
