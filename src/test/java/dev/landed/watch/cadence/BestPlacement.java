package dev.landed.watch.cadence;

import java.util.Arrays;
import java.util.List;

/** An exhaustive search for the best fixed places in a period to read, by someone who knows when refreshes land. */
final class BestPlacement {
    private static final double STEP = 0.2;
    private static final int PLACES = (int) Math.round(RefreshWorkload.PERIOD / STEP);

    private final double[] landedBy = new double[2 * PLACES];
    private final int longestGap;
    private double meanOffset;

    BestPlacement(RefreshWorkload workload, double longestGap) {
        this.longestGap = (int) Math.round(longestGap / STEP);
        double[] offsets = workload.tables(0, 5000 * RefreshWorkload.PERIOD).stream()
                .flatMap(List::stream)
                .mapToDouble(refresh -> (refresh.landed() - refresh.dataTimestamp()) % RefreshWorkload.PERIOD)
                .toArray();
        for (double offset : offsets) {
            int place = (int) Math.ceil(offset / STEP) % PLACES;
            landedBy[place] += 1.0 / offsets.length;
            landedBy[place + PLACES] += 1.0 / offsets.length;
            meanOffset += (offset - (place == 0 ? RefreshWorkload.PERIOD : 0)) / offsets.length;
        }
        Arrays.parallelPrefix(landedBy, Double::sum);
    }

    /** The least mean delay with this many reads in every period. */
    double meanDelay(int reads) {
        double best = Double.POSITIVE_INFINITY;
        for (int first = 0; first < PLACES; first++) {
            // Places past the period's end count one period too many for the landings that they see there.
            double wrapped = (landedBy[first + PLACES] - landedBy[PLACES - 1]) * RefreshWorkload.PERIOD;
            best = Math.min(best, seenAt(first, first + PLACES, reads) - wrapped - meanOffset);
        }
        return best;
    }

    /** The least mean time at which landings in (from, to] are seen, when the last of the reads is at {@code to}. */
    private double seenAt(int from, int to, int reads) {
        if (reads == 1) {
            return to - from > longestGap ? Double.POSITIVE_INFINITY : (landedBy[to] - landedBy[from]) * to * STEP;
        }
        double best = Double.POSITIVE_INFINITY;
        for (int place = from + 1; place < to; place++) {
            best = Math.min(best, seenAt(from, place, 1) + seenAt(place, to, reads - 1));
        }
        return best;
    }
}
