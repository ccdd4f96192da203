package dev.landed.poll.cadence;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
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
    PIPELINES,
    MANUAL;

    public static final double PERIOD = 48;

    /** A table of a pipeline: it refreshes every so many periods, with a median time that lets it meet its lag. */
    private record Step(int lagMinutes, int periods, double least, double most) {}

    private static final List<Step> PIPELINE = List.of(
            new Step(1, 1, 3, 6),
            new Step(1, 1, 3, 6),
            new Step(5, 4, 5, 20),
            new Step(5, 4, 5, 20),
            new Step(60, 64, 20, 120));

    public record Refresh(double dataTimestamp, double landed) {}

    /** Each table's refreshes, in order. Scheduled ones have been going on since before the run. */
    public List<List<Refresh>> tables(long seed, double until) {
        Random random = new Random(new Random(seed).nextLong());
        double phase = random.nextDouble(PERIOD) - 2 * PERIOD;
        return switch (this) {
            case QUICK -> List.of(scheduled(random, phase, until, PERIOD, RefreshWorkload::quick));
            case STEADY -> List.of(scheduled(random, phase, until, PERIOD, r -> around(8, r)));
            case MIXED ->
                IntStream.range(0, 50)
                        .mapToDouble(table -> 3 * Math.pow(10, table / 49.0))
                        .mapToObj(median -> scheduled(
                                random, phase, until, PERIOD, r -> r.nextDouble() < 0.7 ? quick(r) : around(median, r)))
                        .toList();
            case PIPELINES -> {
                double start = phase - PERIOD * (64 + random.nextInt(64));
                yield IntStream.range(0, 6)
                        .mapToObj(i -> pipeline(random, start, until))
                        .flatMap(List::stream)
                        .toList();
            }
            case MANUAL ->
                Stream.generate(() -> manual(random, until, PERIOD)).limit(20).toList();
        };
    }

    /** The target lag that SHOW gives for the table at that place in {@link #tables}, or null for none. */
    public Duration lag(int table) {
        return switch (this) {
            case MANUAL -> null;
            case PIPELINES ->
                Duration.ofMinutes(PIPELINE.get(table % PIPELINE.size()).lagMinutes());
            default -> Duration.ofMinutes(1);
        };
    }

    /** Each table starts when the one before it has landed the same data timestamp. New data comes in 30% of periods. */
    private static List<List<Refresh>> pipeline(Random random, double from, double until) {
        List<List<Refresh>> tables =
                PIPELINE.stream().<List<Refresh>>map(step -> new ArrayList<>()).toList();
        double[] medians = PIPELINE.stream()
                .mapToDouble(step -> random.nextDouble(step.least(), step.most()))
                .toArray();
        boolean[] stale = new boolean[PIPELINE.size()];
        for (int tick = 0; from + tick * PERIOD < until; tick++) {
            if (random.nextDouble() < 0.3) {
                Arrays.fill(stale, true);
            }
            double landed = from + tick * PERIOD;
            for (int i = 0; i < PIPELINE.size() && tick % PIPELINE.get(i).periods() == 0; i++) {
                landed += stale[i] ? around(medians[i], random) : quick(random);
                stale[i] = false;
                tables.get(i).add(new Refresh(from + tick * PERIOD, landed));
            }
        }
        return tables;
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
