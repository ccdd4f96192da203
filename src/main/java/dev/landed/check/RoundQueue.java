package dev.landed.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The rounds that wait for a place at the reader. Triggers take turns, so one with many subjects starves no other. */
final class RoundQueue {
    private final Map<String, Deque<RoundWork>> byTrigger = new LinkedHashMap<>();

    void add(RoundWork work) {
        byTrigger.computeIfAbsent(work.trigger(), first -> new ArrayDeque<>()).add(work);
    }

    /** Takes the next round of the first trigger that may start one, and sends that trigger to the back. */
    Optional<RoundWork> take(Predicate<String> mayStart) {
        for (String trigger : List.copyOf(byTrigger.keySet())) {
            if (mayStart.test(trigger)) {
                Deque<RoundWork> waiting = requireNonNull(byTrigger.remove(trigger));
                RoundWork next = waiting.poll();
                while (next != null && next.abandoned()) {
                    next = waiting.poll();
                }
                if (!waiting.isEmpty()) {
                    byTrigger.put(trigger, waiting);
                }
                if (next != null) {
                    return Optional.of(next);
                }
            }
        }
        return Optional.empty();
    }
}
