package dev.landed.simulator;

import java.time.Duration;

/**
 * When a table refreshes by itself: {@code Schedule.every(period).taking(spread).noData(0.7)}.
 *
 * @param period the grid, whose ticks lie {@code offset} after each multiple of it since the epoch; zero for none
 * @param manualGap the mean time between manual refreshes, which come at random; zero for none
 */
public record Schedule(
        Duration period,
        Duration offset,
        Duration manualGap,
        Spread takes,
        double noDataShare,
        double failureShare,
        long seed) {
    public static final Schedule NEVER = every(Duration.ZERO);

    public static Schedule every(Duration period) {
        return new Schedule(period, Duration.ZERO, Duration.ZERO, Spread.fixed(Duration.ZERO), 0, 0, 0);
    }

    public Schedule offsetBy(Duration offset) {
        return new Schedule(period, offset, manualGap, takes, noDataShare, failureShare, seed);
    }

    public Schedule manualEvery(Duration manualGap) {
        return new Schedule(period, offset, manualGap, takes, noDataShare, failureShare, seed);
    }

    public Schedule taking(Spread takes) {
        return new Schedule(period, offset, manualGap, takes, noDataShare, failureShare, seed);
    }

    public Schedule noData(double noDataShare) {
        return new Schedule(period, offset, manualGap, takes, noDataShare, failureShare, seed);
    }

    /** Five scheduled failures in a row suspend the table. */
    public Schedule failing(double failureShare) {
        return new Schedule(period, offset, manualGap, takes, noDataShare, failureShare, seed);
    }

    /** Each table draws from this seed and its own name, so one table's draws do not depend on another's. */
    public Schedule seeded(long seed) {
        return new Schedule(period, offset, manualGap, takes, noDataShare, failureShare, seed);
    }
}
