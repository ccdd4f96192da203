package dev.landed.poll.cadence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How many milliseconds after its data timestamp a refresh becomes visible, for the tables of one period. An offset
 * runs from Snowflake's clock to ours, so it includes their skew and may be negative.
 */
final class LandingOffsets {
    private static final double FADE_PER_PERIOD = 0.95;
    private static final double LEAST_WEIGHT = 0.05;
    private static final int MOST_BRACKETS = 64;
    private static final int POINTS = 64;
    private static final int ROUNDS = 20;

    /** The share of a bracket's weight that is spread evenly, whatever the others show. Without it, refreshes that got quicker would go unnoticed. */
    private static final double EVENLY_SPREAD_SHARE = 0.02;

    /** The chance of a refresh slower than the evidence suggests is one in the number of landings seen, up to this. */
    private static final double MOST_LATE = 0.09;

    /**
     * In Snowflake, a refresh that finds no new data ends 1 to 3 s after its data timestamp. The estimate starts with those
     * offsets 20 times as likely as others, which settles what the brackets leave open and yields to what they show.
     */
    private static final Bracket NO_DATA = new Bracket(1000, 3000);

    private static final double NO_DATA_ODDS = 20;

    /** All that two reads can tell: the offset was more than {@code after}, and at most {@code by}. */
    record Bracket(long after, long by) {}

    record Point(long offset, double probability) {}

    private final Map<Bracket, Double> weights = new LinkedHashMap<>();
    private final Random random = new Random(0);
    private final long period;
    private long fadedAt;

    LandingOffsets(long period) {
        this.period = period;
    }

    /** Reads what {@link #write} wrote. Anything else is empty. */
    static Optional<LandingOffsets> read(String line) {
        if (!line.matches(
                "[1-9]\\d{0,14} \\d{1,15}( -?\\d{1,15} -?\\d{1,15} [1-9]\\d{0,14}){1," + MOST_BRACKETS + "}")) {
            return Optional.empty();
        }
        long[] numbers =
                Stream.of(line.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        LandingOffsets offsets = new LandingOffsets(numbers[0]);
        offsets.fadedAt = numbers[1];
        for (int at = 2; at < numbers.length; at += 3) {
            offsets.weights.put(new Bracket(numbers[at], numbers[at + 1]), numbers[at + 2] / 100.0);
        }
        return Optional.of(offsets)
                .filter(read -> read.weights.keySet().stream().allMatch(b -> b.after() < b.by()));
    }

    /** The period and when it was last learned from, then each bracket with its weight in hundredths. */
    String write() {
        StringBuilder line = new StringBuilder(period + " " + fadedAt);
        weights.forEach((bracket, weight) ->
                line.append(" " + bracket.after() + " " + bracket.by() + " " + Math.round(100 * weight)));
        return line.toString();
    }

    long period() {
        return period;
    }

    void add(Bracket bracket, long now) {
        if (now > fadedAt) {
            // Time with no landing, such as an outage, does not fade the weights.
            double fade = Math.pow(FADE_PER_PERIOD, Math.min(1, (double) (now - fadedAt) / period));
            weights.replaceAll((old, weight) -> weight * fade);
            weights.values().removeIf(weight -> weight < LEAST_WEIGHT);
        }
        fadedAt = now;
        weights.merge(bracket, 1.0, Double::sum);
        if (weights.size() > MOST_BRACKETS) {
            weights.remove(weights.keySet().iterator().next());
        }
    }

    /** The distribution, as points. The first is the earliest. Needs at least one bracket. */
    List<Point> distribution() {
        long[] edges = Stream.concat(weights.keySet().stream(), Stream.of(NO_DATA))
                .flatMapToLong(bracket -> LongStream.of(bracket.after(), bracket.by()))
                .sorted()
                .distinct()
                .toArray();
        double[] shares = new double[edges.length - 1];
        Arrays.setAll(shares, piece -> {
            boolean usual = NO_DATA.after() <= edges[piece] && edges[piece] < NO_DATA.by();
            return (edges[piece + 1] - edges[piece]) * (usual ? NO_DATA_ODDS : 1);
        });
        for (int round = 0; round < ROUNDS; round++) {
            shares = reapportion(edges, shares);
        }
        double late = Math.min(MOST_LATE, 1 / (1 + totalWeight()));
        List<Point> distribution = new ArrayList<>();
        for (int piece = 0; piece < shares.length; piece++) {
            if (shares[piece] > 0) {
                scatter(edges[piece], edges[piece + 1], (1 - late) * shares[piece], distribution);
            }
        }
        addLateTail(late, distribution);
        return distribution;
    }

    /** One step of Turnbull's estimator: each bracket divides its weight among its pieces by their present shares. */
    private double[] reapportion(long[] edges, double[] shares) {
        double total = totalWeight();
        double[] next = new double[shares.length];
        weights.forEach((bracket, weight) -> {
            int from = Arrays.binarySearch(edges, bracket.after());
            int to = Arrays.binarySearch(edges, bracket.by());
            double within = Arrays.stream(shares, from, to).sum();
            for (int piece = from; piece < to; piece++) {
                double even = (double) (edges[piece + 1] - edges[piece]) / (bracket.by() - bracket.after());
                next[piece] += weight
                        / total
                        * ((1 - EVENLY_SPREAD_SHARE) * shares[piece] / within + EVENLY_SPREAD_SHARE * even);
            }
        });
        return next;
    }

    // Where the landings fall inside a piece is unknown. A random width varies the reads' times, so that one of them
    // will divide the piece.
    private void scatter(long from, long to, double share, List<Point> distribution) {
        double width = (to - from) * random.nextDouble(2.0 / 3, 1);
        int points = 2 + (int) (share * POINTS);
        for (int point = 1; point <= points; point++) {
            long offset = from + Math.round(width * point / points);
            distribution.add(new Point(offset, share / points));
        }
    }

    // A heavy tail, so that the reads which chase an overdue refresh back off.
    private void addLateTail(double share, List<Point> distribution) {
        long slow = quantile(distribution, 0.9);
        long spread = slow - quantile(distribution, 0.1);
        double left = share;
        for (double beyond = Math.max(1, spread / 6.0); beyond < period; beyond *= Math.sqrt(2)) {
            distribution.add(new Point(slow + (long) beyond, left / 4));
            left -= left / 4;
        }
    }

    private double totalWeight() {
        return weights.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    private static long quantile(List<Point> ascending, double share) {
        int index = 0;
        for (double sum = ascending.get(0).probability(); sum < share; ) {
            sum += ascending.get(++index).probability();
        }
        return ascending.get(index).offset();
    }
}
