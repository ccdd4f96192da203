package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.event.Event;
import dev.landed.event.StoredEvent;
import dev.landed.job.Run;
import dev.landed.job.RunState;
import dev.landed.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dseeds=5000} plays more seeds, and {@code -Dseed=17} one alone. */
class SimulationTest {
    @TempDir
    static Path directory;

    private static Path emptyStore;

    @BeforeAll
    static void migrateOnce() {
        emptyStore = directory.resolve("empty.db");
        Store.open(Setup.config(emptyStore, false, new Random(0)).store(), "acme", Clock.systemUTC())
                .close();
    }

    @Test
    void thePromisesHoldUnderEverySeed() {
        assertThat(seeds().map(seed -> play(seed).size()).sum()).as("events").isPositive();
    }

    @Test
    void thePromisesAboutJobsHoldUnderEverySeed() {
        assertThat(seeds().map(seed -> playJobs(seed).stream()
                                .filter(run -> run.state() == RunState.SUCCEEDED)
                                .count())
                        .sum())
                .as("runs that succeeded")
                .isPositive();
    }

    @Test
    void thePromisesAboutTimeHoldAroundClockChanges() {
        assertThat(seeds().map(SimulationTest::playTime).sum()).as("alerts").isPositive();
    }

    @Test
    void aSeedAlwaysPlaysTheSameWay() {
        assertThat(play(3)).isNotEmpty().isEqualTo(play(3));
        assertThat(playJobs(3)).isNotEmpty().isEqualTo(playJobs(3));
    }

    private static LongStream seeds() {
        Long only = Long.getLong("seed");
        return (only == null ? LongStream.range(0, Long.getLong("seeds", 12)) : LongStream.of(only)).parallel();
    }

    private static List<Event> play(long seed) {
        return onAnEmptyStore(seed, file -> {
            try (Simulation simulation = new Simulation(seed, file)) {
                simulation.play();
                return simulation.auditor.landed().stream()
                        .map(StoredEvent::event)
                        .toList();
            }
        });
    }

    private static List<Run> playJobs(long seed) {
        return onAnEmptyStore(seed, file -> {
            try (JobSimulation simulation = new JobSimulation(seed, file)) {
                simulation.play();
                return simulation.auditor.all();
            }
        });
    }

    private static int playTime(long seed) {
        return onAnEmptyStore(seed, file -> {
            try (TimeSimulation simulation = new TimeSimulation(seed, file, false)) {
                simulation.play();
                return simulation.auditor.alerts();
            }
        });
    }

    private interface Play<T> {
        T on(Path store) throws SQLException;
    }

    private static <T> T onAnEmptyStore(long seed, Play<T> play) {
        Path file = directory.resolve(seed + ".db");
        try {
            try {
                return play.on(Files.copy(emptyStore, file));
            } finally {
                Files.delete(file);
            }
        } catch (AssertionError | RuntimeException | IOException | SQLException e) {
            throw new AssertionError(
                    "Seed " + seed + " failed; -Dtest=SimulationTest -Dseed=" + seed + " plays it again. "
                            + e.getMessage(),
                    e);
        }
    }
}
