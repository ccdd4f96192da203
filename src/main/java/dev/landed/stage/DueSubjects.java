package dev.landed.stage;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The subjects that are to be decided: now, in the order in which they came up, or when a timer runs out. */
public final class DueSubjects {
    private final Set<String> due = new LinkedHashSet<>();
    private final Map<String, Timer> timers = new HashMap<>();
    private final NavigableSet<Timer> byTime =
            new TreeSet<>(Comparator.comparing(Timer::at).thenComparing(Timer::subject));

    private record Timer(Instant at, String subject) {}

    public void add(String subject) {
        due.add(subject);
    }

    public void clear() {
        due.clear();
        timers.clear();
        byTime.clear();
    }

    /** Up to {@code limit} subjects that are due. They stay due until they are {@link #decided}. */
    public List<String> due(Instant now, int limit) {
        while (!byTime.isEmpty() && !now.isBefore(byTime.first().at())) {
            String subject = requireNonNull(byTime.pollFirst()).subject();
            timers.remove(subject);
            due.add(subject);
        }
        return due.stream().limit(limit).toList();
    }

    public void decided(String subject, Optional<Instant> again) {
        due.remove(subject);
        Optional.ofNullable(timers.remove(subject)).ifPresent(byTime::remove);
        again.map(at -> new Timer(at, subject)).ifPresent(timer -> {
            timers.put(subject, timer);
            byTime.add(timer);
        });
    }

    public Optional<Instant> next(Instant now) {
        if (!due.isEmpty()) {
            return Optional.of(now);
        }
        return byTime.isEmpty() ? Optional.empty() : Optional.of(byTime.first().at());
    }
}
