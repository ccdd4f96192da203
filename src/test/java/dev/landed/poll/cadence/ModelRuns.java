package dev.landed.poll.cadence;

import static dev.landed.poll.cadence.RefreshWorkload.PERIOD;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Seeded runs of one workload, shaped like the benchmark's race: learn, be measured, restart. */
final class ModelRuns {
    static final int SEEDS = Integer.getInteger("seeds", 8);
    private static final int LEARNED = 8;
    private static final int END = 28;
    private static final int RESTART = END + 1;

    /** The cadence's constants were chosen on seeds below 100. */
    private static final int FIRST_SEED = 5000;

    private final List<PollingModel> runs;

    ModelRuns(RefreshWorkload workload, double skew, Supplier<Cadence> cadence) {
        runs = IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
                .mapToObj(seed -> new PollingModel(cadence.get(), workload.tables(seed, (RESTART + 4) * PERIOD))
                        .lags(workload::lag)
                        .skew(skew)
                        .restart(RESTART * PERIOD, cadence.get())
                        .until((RESTART + 4) * PERIOD))
                .toList();
    }

    double mean() {
        return delays(LEARNED, END).average().orElseThrow();
    }

    double p99() {
        double[] ascending = delays(LEARNED, END).sorted().toArray();
        return ascending[(int) Math.ceil(0.99 * ascending.length) - 1];
    }

    long reads() {
        return runs.stream()
                .flatMap(run -> run.reads().stream())
                .filter(time -> time >= LEARNED * PERIOD && time < END * PERIOD)
                .count();
    }

    double meanFourPeriodsFromCold() {
        return delays(4, 6).average().orElseThrow();
    }

    double meanOnePeriodFromRestart() {
        return delays(RESTART + 1, RESTART + 3).average().orElseThrow();
    }

    @Override
    public String toString() {
        return "mean %.2f s, p99 %.2f s, %d reads; %.2f s after 4 periods from cold, %.2f s after 1 from a restart"
                .formatted(mean(), p99(), reads(), meanFourPeriodsFromCold(), meanOnePeriodFromRestart());
    }

    private DoubleStream delays(int fromPeriod, int toPeriod) {
        return runs.stream().flatMapToDouble(run -> run.delays(fromPeriod * PERIOD, toPeriod * PERIOD));
    }
}
