package dev.landed.poll.cadence;

import java.util.Arrays;
import java.util.stream.LongStream;

/** Places reads so that their price and the waits of the forecast landings add up to the least. */
final class ReadPlanner {
    private static final int CANDIDATE_TIMES = 120;

    /** About the longest wait in fixed polling, in intervals. */
    private static final double LONG_WAIT = 1.05;

    /** A landing that waits longer counts as waiting this many intervals more. It keeps the tail as short as fixed polling's. */
    private static final double PENALTY = 3;

    private ReadPlanner() {}

    /** The first read of the best plan, by dynamic programming. Reads last {@code readTime} and cannot overlap. */
    static long firstRead(LandingForecast forecast, ReadBudget budget, long readTime) {
        long now = budget.lastRead();
        long longWait = (long) (budget.interval() * LONG_WAIT);
        double penalty = PENALTY * budget.interval();
        long shortestGap = Math.min(readTime, budget.interval());
        double price = budget.price(forecast.rate());
        LongStream even = LongStream.iterate(now, time -> time < forecast.end(), time -> time + longWait / 8);
        long[] times = LongStream.concat(forecast.candidateTimes(CANDIDATE_TIMES), even)
                .filter(time -> time == now || time >= budget.earliest())
                .sorted()
                .distinct()
                .toArray();
        double[] landed = forecast.landedBy(times);
        double[] overdue = forecast.landedBy(
                Arrays.stream(times).map(time -> time - longWait).toArray());

        // cost[i] is the least cost of what follows a read at times[i]. A landing counts the time at which it is
        // seen, which is its wait plus a constant.
        double[] cost = new double[times.length];
        int best = 0;
        for (int from = times.length - 2; from >= 0; from--) {
            cost[from] = Double.POSITIVE_INFINITY;
            for (int to = from + 1; to < times.length && times[to] - times[from] <= budget.longestGap(); to++) {
                double waits = (landed[to] - landed[from]) * (times[to] - now);
                double total = price + waits + penalty * Math.max(0, overdue[to] - landed[from]) + cost[to];
                if (times[to] - times[from] >= shortestGap && total < cost[from]) {
                    cost[from] = total;
                    best = to;
                }
            }
        }
        return times[best];
    }
}
