package dev.landed.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.landed.testing.Envelope;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How long subjects waited for their turns at a job or a subscriber. A subject waits from the end of its last turn, or
 * from its next event if that is later.
 *
 * @param mostOvertaken the most turns that one other subject had during one wait
 */
record Waits(Duration longest, int mostOvertaken) {
    /** It allows for a worker's lease, or the longest backoff, twice in a row and with an outage on top. */
    static final Duration LONGEST_ALLOWED = Duration.ofMinutes(3);

    /** Another subject may be ahead in the line, and may have a few more turns during this one's retry delay. */
    static final int MOST_OVERTAKEN_ALLOWED = 5;

    record Turn(Envelope event, Instant start, Instant end) {}

    /** The turns are in the order of their starts. */
    static Waits of(List<Envelope> stored, List<Turn> turns) {
        Map<String, TreeMap<Long, Envelope>> bySubject = new HashMap<>();
        stored.forEach(event -> bySubject
                .computeIfAbsent(event.subject(), subject -> new TreeMap<>())
                .put(event.sequence(), event));
        Map<String, Integer> lastTurn = new HashMap<>();
        Duration longest = Duration.ZERO;
        long mostOvertaken = 0;
        for (int i = 0; i < turns.size(); i++) {
            Turn turn = turns.get(i);
            Integer last = lastTurn.put(turn.event().subject(), i);
            Turn previous = last == null ? null : turns.get(last);
            long served = previous == null ? 0 : previous.event().sequence();
            if (turn.event().sequence() > served) {
                Instant due = bySubject
                        .get(turn.event().subject())
                        .higherEntry(served)
                        .getValue()
                        .time();
                Instant since = previous != null && previous.end().isAfter(due) ? previous.end() : due;
                longest = Collections.max(List.of(longest, Duration.between(since, turn.start())));
                mostOvertaken =
                        Math.max(mostOvertaken, mostOfOneSubject(turns.subList(last == null ? 0 : last, i), since));
            }
        }
        return new Waits(longest, (int) mostOvertaken);
    }

    private static long mostOfOneSubject(List<Turn> turns, Instant since) {
        return turns.stream()
                .filter(turn -> turn.start().isAfter(since))
                .map(Turn::event)
                .distinct()
                .collect(groupingBy(Envelope::subject, counting()))
                .values()
                .stream()
                .reduce(0L, Math::max);
    }

    boolean shortEnough() {
        return longest.compareTo(LONGEST_ALLOWED) <= 0;
    }

    boolean fair() {
        return mostOvertaken <= MOST_OVERTAKEN_ALLOWED;
    }
}
