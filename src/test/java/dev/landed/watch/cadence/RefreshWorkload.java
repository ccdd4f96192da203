package dev.landed.watch.cadence;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The refreshes of one scope, for the model and the benchmark. Times are seconds from the start of a run. */
public enum RefreshWorkload {
    QUICK,
    STEADY,
    MIXED,
    MANUAL;

    public static final double PERIOD = 48;

    public record Refresh(double dataTimestamp, double landed) {}

    /** Each table's refreshes, in order. */
    public List<List<Refresh>> tables(long seed, double until) {
        Random random = new Random(new Random(seed).nextLong());
        double phase = random.nextDouble(PERIOD);
        return switch (this) {
            case QUICK -> List.of(scheduled(random, phase, until, PERIOD, RefreshWorkload::quick));
            case STEADY -> List.of(scheduled(random, phase, until, PERIOD, r -> around(8, r)));
            case MIXED ->
                IntStream.range(0, 50)
                        .mapToDouble(table -> 3 * Math.pow(10, table / 49.0))
                        .mapToObj(median -> scheduled(
                                random, phase, until, PERIOD, r -> r.nextDouble() < 0.7 ? quick(r) : around(median, r)))
                        .toList();
            case MANUAL ->
                Stream.generate(() -> manual(random, until, PERIOD)).limit(20).toList();
        };
    }

    static double quick(Random random) {
        return random.nextDouble(1, 3);
    }

    static double around(double median, Random random) {
        return median * Math.exp(0.25 * random.nextGaussian());
    }

    /** A tick is skipped while the refresh before it still runs. */
    static List<Refresh> scheduled(
            Random random, double from, double until, double period, ToDoubleFunction<Random> duration) {
        List<Refresh> refreshes = new ArrayList<>();
        double busyUntil = from;
        for (double tick = from; tick < until; tick += period) {
            if (tick >= busyUntil) {
                busyUntil = tick + duration.applyAsDouble(random);
                refreshes.add(new Refresh(tick, busyUntil));
            }
        }
        return refreshes;
    }

    static List<Refresh> manual(Random random, double until, double meanPause) {
        List<Refresh> refreshes = new ArrayList<>();
        for (double at = meanPause * random.nextExponential(); at < until; at += meanPause * random.nextExponential()) {
            Refresh refresh = new Refresh(at, at + quick(random));
            refreshes.add(refresh);
            at = refresh.landed();
        }
        return refreshes;
    }
}
