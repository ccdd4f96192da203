package dev.landed.watch.cadence;

import static java.util.stream.Collectors.joining;

import dev.landed.table.ListedTable;
import dev.landed.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spends the reads of fixed polling just after the likely landings. After each read, {@link ScopeSchedules} learns from it
 * and makes a {@link LandingForecast}, and {@link ReadPlanner} places the {@link ReadBudget} on that. Only the plan's first read is kept.
 */
final class PredictiveCadence implements Cadence {
    private static final int PERIODS_NAMED = 4;

    private final Duration interval;
    private final ScopeSchedules schedules;
    private @Nullable ReadBudget budget;
    private Set<Long> periods = Set.of();

    PredictiveCadence(Duration interval) {
        this.interval = interval;
        this.schedules = new ScopeSchedules(interval.toMillis());
    }

    @Override
    public Instant next(Instant started, Instant finished, Collection<ListedTable> tables) {
        long now = started.toEpochMilli();
        ReadBudget reads = budget == null ? new ReadBudget(interval.toMillis(), now) : budget;
        budget = reads;
        schedules.learn(tables, reads.lastRead(), now);
        periods = schedules.periods(now);
        reads.spend(now);
        return Instant.ofEpochMilli(schedules
                .forecast(now, reads.window())
                .flatMap(forecast -> ReadPlanner.firstRead(forecast, reads, finished.toEpochMilli() - now))
                .orElseGet(reads::evenly));
    }

    @Override
    public String describe() {
        if (periods.isEmpty()) {
            return "every " + Durations.format(interval) + ", no refresh schedule learned";
        }
        String named = periods.stream()
                .limit(PERIODS_NAMED)
                .map(period -> Durations.format(Duration.ofMillis(period)))
                .collect(joining(", "));
        int others = periods.size() - PERIODS_NAMED;
        return "just after the refreshes due every " + named + (others > 0 ? " and " + others + " more" : "");
    }
}
