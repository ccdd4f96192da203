package dev.landed.faults;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.landed.testing.Envelope;
import dev.landed.testing.Receiver;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a subscriber with {@code catch-up: latest} received, against what was stored.
 *
 * @param skipped stored events that never arrived, which is allowed when a newer one did
 * @param behind subjects whose newest event never arrived
 * @param unknown arrivals whose bytes are not those of a stored event
 */
record LatestAudit(int arrived, int skipped, int behind, int unknown, Waits waits) {

    static LatestAudit of(List<Envelope> stored, List<Receiver.Request> arrivals) {
        Map<String, Envelope> byBody = stored.stream().collect(toMap(Envelope::body, event -> event));
        List<Waits.Turn> turns = arrivals.stream()
                .filter(arrival -> byBody.containsKey(arrival.body()))
                .map(arrival -> new Waits.Turn(byBody.get(arrival.body()), arrival.at(), arrival.at()))
                .toList();
        Set<Envelope> seen = turns.stream().map(Waits.Turn::event).collect(toSet());
        long behind = Envelope.newestOfEachSubject(stored).stream()
                .filter(event -> !seen.contains(event))
                .count();
        return new LatestAudit(
                arrivals.size(),
                stored.size() - seen.size(),
                (int) behind,
                arrivals.size() - turns.size(),
                Waits.of(stored, turns));
    }

    boolean passed() {
        return behind + unknown == 0 && waits.shortEnough() && waits.fair();
    }
}
