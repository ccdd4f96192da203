package dev.landed.poll.cadence;

import static dev.landed.poll.cadence.RefreshWorkload.PERIOD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.landed.poll.PollSettings;
import dev.landed.poll.PollSettings.Level;
import dev.landed.poll.PollSettings.Mode;
import dev.landed.poll.cadence.RefreshWorkload.Refresh;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PredictiveCadenceTest {
    private static final int INTERVAL = 15;
    private static final double EVEN_DELAY = INTERVAL / 2.0;

    /** The room that a mean needs when it comes from few runs. */
    private static final double NOISE = ModelRuns.SEEDS < 80 ? 1.15 : 1;

    private final Random random = new Random(8);
    private final Cadence cadence = cadence(Mode.PREDICTIVE);

    /** Prints the model's figures for docs/performance.md. -Dseeds=N sets the number of runs. */
    @ParameterizedTest
    @CsvSource({"QUICK, 11", "STEADY, 5", "MIXED, 2.3", "PIPELINES, 2.3", "MANUAL, 0.99"})
    void beatsFixedPollingWithNoMoreReadsAndNoLongerTail(RefreshWorkload workload, double gain) {
        ModelRuns fixed = new ModelRuns(workload, 0, () -> cadence(Mode.FIXED));
        ModelRuns predictive = new ModelRuns(workload, 0, () -> cadence(Mode.PREDICTIVE));

        System.out.printf("%s%n  fixed: %s%n  predictive: %s%n", workload, fixed, predictive);
        assertThat(fixed.mean() / predictive.mean()).isGreaterThan(gain / NOISE);
        assertThat(predictive.p99() / fixed.p99()).isLessThan(1.1);
        // Manual refreshes can look like a schedule for a moment, which may borrow a few reads.
        long borrowed = workload == RefreshWorkload.MANUAL ? fixed.reads() / 100 : 0;
        assertThat(predictive.reads()).isLessThanOrEqualTo(fixed.reads() + borrowed);
        assertThat(predictive.meanFourPeriodsFromCold() / predictive.mean()).isLessThan(1.5 * NOISE);
        assertThat(predictive.meanOnePeriodFromRestart() / predictive.mean()).isLessThan(1.5 * NOISE);
    }

    /** To the cadence, this is also an account whose refreshes take other times than Snowflake's are known to. */
    @ParameterizedTest
    @CsvSource({"QUICK, 600, 11", "STEADY, -47, 5", "MIXED, -1.5, 2", "PIPELINES, 5, 2"})
    void learnsTheOffsetsWhenTheClocksDiffer(RefreshWorkload workload, double skew, double gain) {
        ModelRuns predictive = new ModelRuns(workload, skew, () -> cadence(Mode.PREDICTIVE));

        System.out.printf("%s, with clocks %.1f s apart%n  predictive: %s%n", workload, skew, predictive);
        assertThat(EVEN_DELAY / predictive.mean()).isGreaterThan(gain / NOISE);
        assertThat(predictive.p99()).isLessThan(1.15 * INTERVAL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "x",
                "3\n",
                "3\n0 0 1 2 100",
                "3\n48000 0 2 2 100",
                "3\n48000 0 1 2 0",
                "99\n48000 0 1",
                "\n\n"
            })
    void learnsAgainWhatItCannotRecall(String memory) {
        cadence.recall(memory);

        assertThat(poll(quick(7, 1000, PERIOD)).until(960).meanDelay(480)).isLessThan(EVEN_DELAY / 5);
    }

    @Test
    void remembersNoMoreOfManyTablesThanOfFew() {
        List<List<Refresh>> tables =
                Stream.generate(() -> quick(7, 600, PERIOD)).limit(2000).toList();

        assertThat(new PollingModel(cadence, tables).readTime(2).until(580).meanDelay(4 * PERIOD))
                .isLessThan(EVEN_DELAY / 4);
        assertThat(cadence.memory()).hasSizeLessThan(1500);
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 37.3, 60, 96, 384, 1000})
    void learnsAnyPeriodWithinTenRefreshes(double period) {
        PollingModel polling = poll(quick(7, 21 * period, period)).until(20 * period);

        assertThat(polling.meanDelay(10 * period)).isLessThan(EVEN_DELAY / 4);
    }

    @ParameterizedTest
    @CsvSource({"48, 2, 96, 2", "192, 2, 48, 2", "48, 2, 70, 2", "48, 30, 48, 2", "48, 2, 48, 8"})
    void relearnsWhenLagOrDurationChanges(double oldPeriod, double oldTime, double period, double time) {
        double change = 7 + 15 * oldPeriod;
        List<Refresh> table =
                new ArrayList<>(scheduled(7, change - 1, oldPeriod, r -> RefreshWorkload.around(oldTime, r)));
        table.addAll(scheduled(change, change + 31 * period, period, r -> RefreshWorkload.around(time, r)));

        PollingModel polling = poll(table).until(change + 30 * period);

        assertThat(polling.meanDelay(change + 10 * period)).isLessThan(EVEN_DELAY / 3);
        assertThat(cadence.describe()).endsWith(new FixedCadence(Duration.ofSeconds((long) period)).describe());
    }

    @Test
    void keepsTheScheduleThroughFailedAndManualRefreshesAndAnOutage() {
        List<Refresh> table = new ArrayList<>(quick(7, 3000, PERIOD));
        table.removeIf(refresh -> random.nextDouble() < 0.1);
        List<Refresh> all = Stream.concat(table.stream(), Stream.of(new Refresh(800, 801), new Refresh(1330, 1331)))
                .sorted(Comparator.comparingDouble(Refresh::landed))
                .toList();

        PollingModel polling = poll(all).until(1000).outage(500).until(2900);

        assertThat(polling.meanDelay(1600)).isLessThan(EVEN_DELAY / 5);
    }

    @Test
    void servesTablesOfDifferentPeriodsAndDurationsInOneScope() {
        List<List<Refresh>> tables =
                List.of(quick(7, 4000, 96), scheduled(30, 4000, 192, r -> RefreshWorkload.around(8, r)));

        assertThat(new PollingModel(cadence, tables).until(3900).meanDelay(1920))
                .isLessThan(EVEN_DELAY / 5);
        assertThat(cadence.describe()).isEqualTo("just after the refreshes due every 1m 36s, 3m 12s");
    }

    @ParameterizedTest
    @ValueSource(doubles = {4, 5, 7.6, 11, 16})
    void isNoWorseThanEvenPollingWhenRefreshesComeAboutAsOftenAsReads(double period) {
        assertThat(poll(quick(0, 2000, period)).until(1900).meanDelay(0)).isLessThan(1.1 * EVEN_DELAY);
    }

    @Test
    void isNoWorseThanEvenPollingWhenHundredsOfTablesShareNoGrid() {
        List<List<Refresh>> tables = IntStream.range(0, 300)
                .mapToObj(table -> quick(random.nextDouble(100), 1500, random.nextDouble(40, 100)))
                .toList();

        assertThat(new PollingModel(cadence, tables).until(1400).meanDelay(0)).isLessThan(1.1 * EVEN_DELAY);
    }

    @Test
    void returnsToEvenPollingWhenRefreshesStop() {
        PollingModel polling = poll(quick(7, 600, PERIOD)).until(600);
        assertThat(cadence.describe()).isEqualTo("just after the refreshes due every 48s");

        List<Double> reads = polling.until(1500).reads();

        assertThat(cadence.describe()).isEqualTo("every 15s, no refresh schedule learned");
        assertThat(reads.get(reads.size() - 1) - reads.get(reads.size() - 11)).isCloseTo(150, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void neverOverspendsAndNeverLeavesALongGap(int seed) {
        random.setSeed(new Random(seed).nextLong());
        List<List<Refresh>> tables = new ArrayList<>(List.of(RefreshWorkload.manual(random, 3000, 1000)));
        for (int table = random.nextInt(4); table >= 0; table--) {
            double median = random.nextDouble(1, 60);
            tables.add(scheduled(
                    random.nextDouble(99), 2500, random.nextDouble(10, 400), r -> RefreshWorkload.around(median, r)));
        }

        List<Double> reads = new PollingModel(cadence, tables)
                .readTime(seed % 3 == 0 ? random.nextDouble(30) : 0.05)
                .until(3000)
                .reads();

        for (int i = 1; i < reads.size(); i++) {
            assertThat(reads.get(i) - reads.get(i - 1)).isLessThan(3 * INTERVAL + 0.002);
            for (int from = 0; from < i; from++) {
                double earned = (reads.get(i) - reads.get(from)) / INTERVAL + 0.01;
                assertThat(i - from <= earned + ReadBudget.MOST_BORROWED + (from == 0 ? 0 : ReadBudget.MOST_SAVED))
                        .isTrue();
            }
        }
    }

    @Test
    void keepsReadingWhenOurClockIsSetBack() {
        poll(quick(7, 600, PERIOD)).until(600);
        Instant past = Instant.parse("2020-01-01T00:00:00Z");

        assertThat(cadence.next(past, past, List.of())).isBetween(past, past.plusSeconds(3 * INTERVAL));
    }

    private static Cadence cadence(Mode mode) {
        return Cadence.of(new PollSettings(Duration.ofSeconds(INTERVAL), mode, Level.AUTO, null));
    }

    private PollingModel poll(List<Refresh> table) {
        return new PollingModel(cadence, List.of(table));
    }

    private List<Refresh> quick(double from, double until, double period) {
        return scheduled(from, until, period, RefreshWorkload::quick);
    }

    private List<Refresh> scheduled(double from, double until, double period, ToDoubleFunction<Random> duration) {
        return RefreshWorkload.scheduled(random, from, until, period, duration);
    }
}
