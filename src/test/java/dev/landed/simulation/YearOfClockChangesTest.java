package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class YearOfClockChangesTest {
    /** A seed chooses its zone, so {@code -Dyears=4} takes in all of them. */
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("years", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void thePromisesAboutTimeHoldForAWholeYear(long seed, @TempDir Path directory) {
        try (TimeSimulation simulation = new TimeSimulation(seed, directory.resolve("landed.db"), true)) {
            simulation.play();

            assertThat(simulation.auditor.alerts()).isPositive();
        }
    }
}
