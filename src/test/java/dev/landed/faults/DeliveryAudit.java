package dev.landed.faults;

import static java.util.stream.Collectors.toSet;

import dev.landed.testing.Envelope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one subscriber received, against what was stored.
 *
 * @param lost stored events that never arrived
 * @param outOfOrder events that first arrived after a later event of their subject
 * @param unknown arrivals whose id and bytes are not those of a stored event
 * @param repeats further arrivals of an event, which at-least-once delivery allows
 * @param lateRepeats those repeats that came after a later event of their subject
 */
public record DeliveryAudit(int arrived, int lost, int outOfOrder, int unknown, int repeats, int lateRepeats) {

    public static DeliveryAudit of(List<Envelope> stored, List<Envelope> arrivals) {
        Set<String> bodies = stored.stream().map(Envelope::body).collect(toSet());
        Set<String> seen = new HashSet<>();
        Map<String, Long> highest = new HashMap<>();
        int outOfOrder = 0;
        int unknown = 0;
        int repeats = 0;
        int lateRepeats = 0;
        for (Envelope arrival : arrivals) {
            int overtaken =
                    highest.merge(arrival.subject(), arrival.sequence(), Math::max) > arrival.sequence() ? 1 : 0;
            if (!bodies.contains(arrival.body())) {
                unknown++;
            } else if (seen.add(arrival.body())) {
                outOfOrder += overtaken;
            } else {
                repeats++;
                lateRepeats += overtaken;
            }
        }
        return new DeliveryAudit(
                arrivals.size(), bodies.size() - seen.size(), outOfOrder, unknown, repeats, lateRepeats);
    }

    public boolean passed() {
        return lost + outOfOrder + unknown == 0;
    }
}
