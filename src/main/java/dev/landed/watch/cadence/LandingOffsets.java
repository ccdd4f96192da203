package dev.landed.watch.cadence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * How many milliseconds after its data timestamp a refresh becomes visible, for the tables of one period. An offset
 * runs from Snowflake's clock to ours, so it includes their skew and may be negative.
 */
final class LandingOffsets {
    private static final double FADE_PER_PERIOD = 0.85;
    private static final double FORGOTTEN = 0.05;
    private static final int MOST_BRACKETS = 64;
    private static final int POINTS = 64;
    private static final int ROUNDS = 20;

    /** The part of a bracket that ignores the others. Without it, refreshes that got quicker would go unnoticed. */
    private static final double DOUBT = 0.02;

    /** The chance of a refresh slower than the evidence suggests. */
    private static final double LATE = 0.03;

    /** All that two reads can tell: the offset was more than {@code after}, and at most {@code by}. */
    record Bracket(long after, long by) {}

    record Chance(long offset, double probability) {}

    private final Map<Bracket, Double> weights = new LinkedHashMap<>();
    private final Random random = new Random(0);
    private final long period;
    private long fadedAt;

    LandingOffsets(long period) {
        this.period = period;
    }

    long period() {
        return period;
    }

    void add(Bracket bracket, long now) {
        if (now > fadedAt) {
            double fade = Math.pow(FADE_PER_PERIOD, (double) (now - fadedAt) / period);
            weights.replaceAll((old, weight) -> weight * fade);
            weights.values().removeIf(weight -> weight < FORGOTTEN);
        }
        fadedAt = now;
        weights.merge(bracket, 1.0, Double::sum);
        if (weights.size() > MOST_BRACKETS) {
            weights.remove(weights.keySet().iterator().next());
        }
    }

    /** The distribution, as points. The first is the earliest. Needs at least one bracket. */
    List<Chance> chances() {
        long[] edges = weights.keySet().stream()
                .flatMapToLong(bracket -> LongStream.of(bracket.after(), bracket.by()))
                .sorted()
                .distinct()
                .toArray();
        double[] shares = new double[edges.length - 1];
        Arrays.setAll(shares, piece -> edges[piece + 1] - edges[piece]);
        for (int round = 0; round < ROUNDS; round++) {
            shares = reapportion(edges, shares);
        }
        List<Chance> chances = new ArrayList<>();
        for (int piece = 0; piece < shares.length; piece++) {
            scatter(edges[piece], edges[piece + 1], (1 - LATE) * shares[piece], chances);
        }
        addLateOnes(chances);
        return chances;
    }

    /** One step of Turnbull's estimator: each bracket divides its weight among its pieces by their present shares. */
    private double[] reapportion(long[] edges, double[] shares) {
        double total =
                weights.values().stream().mapToDouble(Double::doubleValue).sum();
        double[] next = new double[shares.length];
        weights.forEach((bracket, weight) -> {
            int from = Arrays.binarySearch(edges, bracket.after());
            int to = Arrays.binarySearch(edges, bracket.by());
            double within = Arrays.stream(shares, from, to).sum();
            for (int piece = from; piece < to; piece++) {
                double even = (double) (edges[piece + 1] - edges[piece]) / (bracket.by() - bracket.after());
                next[piece] += weight / total * ((1 - DOUBT) * shares[piece] / within + DOUBT * even);
            }
        });
        return next;
    }

    // No read has looked inside a piece. Guessing its shape anew each time moves the reads about, so that one does.
    private void scatter(long from, long to, double share, List<Chance> chances) {
        double lean = random.nextDouble(0.7, 2.2);
        int points = 2 + (int) (share * POINTS);
        for (int point = 1; point <= points; point++) {
            long offset = from + Math.round((to - from) * Math.pow((double) point / points, lean));
            chances.add(new Chance(offset, share / points));
        }
    }

    // A heavy tail, so that the reads which chase an overdue refresh back off.
    private void addLateOnes(List<Chance> chances) {
        long slow = quantile(chances, 0.9);
        long spread = slow - quantile(chances, 0.1);
        double left = LATE;
        for (double beyond = Math.max(1, spread / 6.0); beyond < period; beyond *= Math.sqrt(2)) {
            chances.add(new Chance(slow + (long) beyond, left / 4));
            left -= left / 4;
        }
    }

    private static long quantile(List<Chance> ascending, double share) {
        int index = 0;
        for (double sum = ascending.get(0).probability(); sum < share; ) {
            sum += ascending.get(++index).probability();
        }
        return ascending.get(index).offset();
    }
}
