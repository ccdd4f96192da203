package dev.landed.watch.cadence;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/** Places the budget's next 20 reads so that the forecast landings wait least, by dynamic programming. */
final class ReadPlanner {
    private static final int MOMENTS = 160;

    private ReadPlanner() {}

    /** The first read of the best plan, if reads that last {@code readTime} can keep to the budget at all. */
    static Optional<Long> firstRead(LandingForecast forecast, ReadBudget budget, long readTime) {
        long now = budget.lastRead();
        long end = now + budget.window();
        long[] earliest = budget.earliest();
        LongStream even =
                LongStream.rangeClosed(0, ReadBudget.READS).map(i -> now + i * budget.window() / ReadBudget.READS);
        long[] times = LongStream.concat(forecast.moments(MOMENTS), LongStream.concat(even, Arrays.stream(earliest)))
                .filter(time -> time >= now && time <= end)
                .sorted()
                .distinct()
                .toArray();
        double[] landed = forecast.landedBy(times);

        // cost[i]: after a read at times[i], the least sum of the times at which the remaining landings are seen.
        // That is their total delay plus a constant. Each pass allows one more read, working back from the last.
        double[] cost = new double[times.length];
        Arrays.fill(cost, 0, times.length - 1, Double.POSITIVE_INFINITY);
        Optional<Long> first = Optional.empty();
        for (int read = ReadBudget.READS - 1; read >= 0; read--) {
            for (int from = 0; from < times.length - 1; from++) {
                cost[from] = Double.POSITIVE_INFINITY;
                long soonest = Math.max(earliest[read], times[from] + readTime);
                long latest = times[from] + budget.longestGap();
                for (int to = from + 1; to < times.length && times[to] <= latest; to++) {
                    double total = (landed[to] - landed[from]) * (times[to] - now) + cost[to];
                    if (times[to] >= soonest && total < cost[from]) {
                        cost[from] = total;
                        if (read == 0 && from == 0) {
                            first = Optional.of(times[to]);
                        }
                    }
                }
            }
        }
        return first;
    }
}
