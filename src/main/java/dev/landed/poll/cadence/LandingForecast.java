package dev.landed.poll.cadence;

import dev.landed.poll.cadence.LandingOffsets.Point;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** How many landings to expect in each short slot of the time ahead. */
final class LandingForecast {
    private static final int SLOTS = 2000;

    /** The chance that a scheduled refresh fails or is skipped. It ends the wait for one that is long overdue. */
    private static final double SKIPPED = 0.01;

    private final long now;
    private final long slot;
    private final double[] landings = new double[SLOTS + 1];
    private double rate;

    LandingForecast(long now, long length) {
        this.now = now;
        this.slot = (length + SLOTS - 1) / SLOTS;
    }

    /** Expects each of {@code tables} to land once for every period after {@code lastTick}. */
    void addSchedule(long lastTick, long period, List<Point> offsets, int tables) {
        rate += (double) tables / period;
        long end = end();
        long soonest = offsets.get(0).offset();
        long first = Math.max(1, (now - soonest - lastTick) / period - 2);
        for (long tick = lastTick + first * period; tick + soonest <= end; tick += period) {
            double stillToCome = SKIPPED;
            for (Point point : offsets) {
                stillToCome += tick + point.offset() > now ? point.probability() : 0;
            }
            for (Point point : offsets) {
                long at = tick + point.offset();
                if (at > now && at <= end) {
                    landings[(int) ((at - now + slot - 1) / slot)] += tables * point.probability() / stillToCome;
                }
            }
        }
    }

    /** Expects landings at any time, at a rate per millisecond. */
    void addUnscheduled(double unscheduled) {
        rate += unscheduled;
        for (int i = 1; i <= SLOTS; i++) {
            landings[i] += unscheduled * slot;
        }
    }

    /** Landings per millisecond, in the long run. */
    double rate() {
        return rate;
    }

    long end() {
        return now + SLOTS * slot;
    }

    /** About {@code count} times to consider for a read: close together where landings are likely. */
    LongStream candidateTimes(int count) {
        double step = Arrays.stream(landings).map(Math::sqrt).sum() / count;
        LongStream.Builder candidateTimes = LongStream.builder();
        double sum = 0;
        for (int i = 1; i <= SLOTS; i++) {
            sum += Math.sqrt(landings[i]);
            if (sum >= step) {
                candidateTimes.add(now + i * slot);
                sum = 0;
            }
        }
        return candidateTimes.build();
    }

    /** The landings expected by each of the times, which ascend. */
    double[] landedBy(long[] times) {
        double[] landed = new double[times.length];
        double sum = 0;
        int next = 1;
        for (int i = 0; i < times.length; i++) {
            while (next <= SLOTS && now + next * slot <= times[i]) {
                sum += landings[next];
                next++;
            }
            landed[i] = sum;
        }
        return landed;
    }
}
