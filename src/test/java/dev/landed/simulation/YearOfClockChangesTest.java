package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YearOfClockChangesTest {
    /** A seed chooses its zone, so these four take in all of them. */
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3})
    void thePromisesAboutTimeHoldForAWholeYear(long seed, @TempDir Path directory) {
        try (TimeSimulation simulation = new TimeSimulation(seed, directory.resolve("landed.db"), true)) {
            simulation.play();

            assertThat(simulation.auditor.alerts()).isPositive();
        }
    }
}
