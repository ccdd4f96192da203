package dev.landed.poll.cadence;

import static java.util.stream.Collectors.joining;

import dev.landed.base.time.Durations;
import dev.landed.snowflake.ListedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spends the reads of fixed polling just after the likely landings. After each read, {@link ScopeSchedules} learns from it
 * and makes a {@link LandingForecast}, and {@link ReadPlanner} places the {@link ReadBudget} on that. Only the plan's first read is kept.
 */
final class PredictiveCadence implements Cadence {
    private static final int PERIODS_NAMED = 4;
    private static final int INTERVALS_AHEAD = 8;

    private final Duration interval;
    private final ScopeSchedules schedules;
    private @Nullable ReadBudget budget;
    private double savedBefore;
    private Set<Long> periods = Set.of();

    PredictiveCadence(Duration interval) {
        this.interval = interval;
        this.schedules = new ScopeSchedules(interval.toMillis());
    }

    @Override
    public Instant next(Instant started, Instant finished, Collection<ListedTable> tables) {
        long now = started.toEpochMilli();
        ReadBudget reads = budget == null ? new ReadBudget(interval.toMillis(), now, savedBefore) : budget;
        budget = reads;
        schedules.learn(tables, reads.lastRead(), now);
        periods = schedules.periods(now);
        Optional<LandingForecast> forecast = schedules.forecast(now, INTERVALS_AHEAD * interval.toMillis());
        reads.spend(now, forecast.isPresent());
        return forecast.isEmpty()
                ? started.plus(interval)
                : Instant.ofEpochMilli(ReadPlanner.firstRead(forecast.get(), reads, finished.toEpochMilli() - now));
    }

    /** The number of saved reads, so that a restart neither adds nor loses any, and then the offsets. */
    @Override
    public String memory() {
        return Math.round(budget == null ? savedBefore : budget.saved()) + "\n" + schedules.memory();
    }

    @Override
    public void recall(String memory) {
        String[] savedAndOffsets = memory.split("\n", 2);
        if (savedAndOffsets.length == 2 && savedAndOffsets[0].matches("-?\\d{1,2}")) {
            savedBefore = Integer.parseInt(savedAndOffsets[0]);
            schedules.recall(savedAndOffsets[1]);
        }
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
