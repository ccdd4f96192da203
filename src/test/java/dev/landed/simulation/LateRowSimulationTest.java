package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dseeds=200} plays more seeds, and {@code -Dseed=17} one alone. */
class LateRowSimulationTest {
    @Test
    void finalDataHoldsUnderEverySeed(@TempDir Path directory) {
        Long only = Long.getLong("seed");
        (only == null ? LongStream.range(0, Long.getLong("seeds", 1)) : LongStream.of(only))
                .parallel()
                .forEach(seed -> assertThat(play(seed, directory).daysRun())
                        .as("days run")
                        .isGreaterThan(LateRowSimulation.DAYS));
    }

    private static LateRowSimulation.Outcome play(long seed, Path directory) {
        Duration within = Duration.ofDays(List.of(30, 3, 10, 2, 30).get(Math.floorMod(seed, 5)));
        try (LateRowSimulation simulation = new LateRowSimulation(
                new LateRowSimulation.Plan(seed, LateRowSimulation.Way.LATE_ROWS, within, 1, 2, true),
                Files.createDirectory(directory.resolve("seed-" + seed)))) {
            return simulation.play();
        } catch (AssertionError | RuntimeException | IOException e) {
            throw new AssertionError(
                    "Seed " + seed + " failed; -Dtest=LateRowSimulationTest -Dseed=" + seed + " plays it again. "
                            + e.getMessage(),
                    e);
        }
    }
}
