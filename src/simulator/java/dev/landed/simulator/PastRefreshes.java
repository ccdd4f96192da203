package dev.landed.simulator;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The refreshes of the last seven days, under the names that they ran under. */
final class PastRefreshes {
    static final Duration RETENTION = Duration.ofDays(7);
    // 50,000 one-minute tables make 90 million rows a day.
    private static final int DEFAULT_CAPACITY = 500_000;

    record Entry(
            long id,
            QualifiedName name,
            String trigger,
            Instant dataTimestamp,
            Instant start,
            Instant end,
            RefreshOutcome outcome,
            Relation.@Nullable Cause cause,
            Relation table) {}

    private final Deque<Entry> entries = new ArrayDeque<>();
    private final Map<QualifiedName, Deque<Entry>> byName = new HashMap<>();
    private long ids;
    int capacity = DEFAULT_CAPACITY;
    long rowsServed;

    Entry add(
            Relation table,
            String trigger,
            Instant dataTimestamp,
            Instant start,
            Instant end,
            RefreshOutcome outcome,
            Relation.@Nullable Cause cause) {
        Instant horizon = start.minus(RETENTION);
        while (entries.size() >= capacity
                || (!entries.isEmpty() && entries.getFirst().end().isBefore(horizon))) {
            byName.computeIfPresent(entries.removeFirst().name(), (name, own) -> {
                own.removeFirst();
                return own.isEmpty() ? null : own;
            });
        }
        var entry = new Entry(++ids, table.name, trigger, dataTimestamp, start, end, outcome, cause, table);
        entries.add(entry);
        byName.computeIfAbsent(entry.name(), name -> new ArrayDeque<>()).add(entry);
        return entry;
    }

    Stream<Entry> entries() {
        return entries.stream();
    }

    /** The refreshes under some names, in no order. */
    Stream<Entry> entries(Predicate<QualifiedName> names) {
        return byName.entrySet().stream()
                .filter(own -> names.test(own.getKey()))
                .flatMap(own -> own.getValue().stream());
    }
}
