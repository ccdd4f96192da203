package dev.landed.poll.cadence;

/** The schedule that one table's data timestamps reveal. They are on Snowflake's clock, {@code now} is on ours. */
final class TableSchedule {
    private static final int REMEMBERED = 7;
    private static final int REPEATS = 4;
    private static final int MOST_MISSED = 3;

    /** Snowflake's scheduler uses periods of 48 s times a power of two, exact to the millisecond. Any other period counts only once it repeats. */
    private static final long BASE_PERIOD = 48_000;

    /** The latest distances between data timestamps, newest first; 0 where there is none yet. */
    private final long[] steps = new long[REMEMBERED];

    private long latest;
    private long seenAt;
    private long period;
    private long lastTick;

    /** {@code likelyPeriod}, or 0 for none, holds until the table has refreshed. */
    TableSchedule(long dataTimestamp, long likelyPeriod, long now) {
        period = likelyPeriod;
        latest = dataTimestamp;
        lastTick = dataTimestamp;
        seenAt = now;
    }

    /** How far a step may stray from a period and still be that period. */
    static long tolerance(long period) {
        return period / 100;
    }

    /** Takes a later data timestamp, and says whether it was on the schedule. */
    boolean advance(long dataTimestamp, long now) {
        System.arraycopy(steps, 0, steps, 1, REMEMBERED - 1);
        steps[0] = dataTimestamp - latest;
        latest = dataTimestamp;
        seenAt = now;
        period = shortestCredibleStep();
        boolean scheduled = onGrid(steps[0]) || onGrid(latest - lastTick);
        if (scheduled) {
            lastTick = latest;
        }
        return scheduled;
    }

    long latest() {
        return latest;
    }

    /** The time between scheduled refreshes, or 0 if there seem to be none. */
    long period() {
        return period;
    }

    /** The data timestamp of the last scheduled refresh. */
    long lastTick() {
        return lastTick;
    }

    boolean keepsSchedule(long now) {
        return period > 0 && now - seenAt < MOST_MISSED * period;
    }

    /** Refreshes per millisecond: all of them, or if {@code scheduled} only those that the schedule leaves out. */
    double unscheduledRate(long now, boolean scheduled) {
        double unscheduled = 0;
        long span = Math.max(1, now - seenAt);
        for (long step : steps) {
            span += step;
            if (step > 0) {
                // A manual refresh between two scheduled ones spoils two steps.
                unscheduled += !scheduled ? 1 : onGrid(step) ? 0 : 0.5;
            }
        }
        return unscheduled / span;
    }

    // The shortest, because a refresh that was skipped, or that no read saw, leaves a multiple of the period.
    private long shortestCredibleStep() {
        long shortest = 0;
        for (long step : steps) {
            int repeats = 0;
            for (long other : steps) {
                repeats += Math.abs(other - step) <= tolerance(step) ? 1 : 0;
            }
            boolean credible = repeats >= REPEATS || isUsualPeriod(step);
            if (step > 0 && credible && (shortest == 0 || step < shortest)) {
                shortest = step;
            }
        }
        return shortest;
    }

    private static boolean isUsualPeriod(long step) {
        return step == BASE_PERIOD * Long.highestOneBit(step / BASE_PERIOD);
    }

    private boolean onGrid(long distance) {
        if (period == 0) {
            return false;
        }
        long ticks = Math.max(1, Math.round((double) distance / period));
        return Math.abs(distance - ticks * period) <= tolerance(period);
    }
}
