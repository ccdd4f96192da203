package dev.landed.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.landed.event.Event;
import dev.landed.store.Store;
import dev.landed.store.StoredEvent;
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
        Long only = Long.getLong("seed");
        LongStream seeds = only == null ? LongStream.range(0, Long.getLong("seeds", 200)) : LongStream.of(only);
        assertThat(seeds.parallel().map(seed -> play(seed).size()).sum())
                .as("events")
                .isPositive();
    }

    @Test
    void aSeedAlwaysPlaysTheSameWay() {
        assertThat(play(3)).isNotEmpty().isEqualTo(play(3));
    }

    private static List<Event> play(long seed) {
        Path file = directory.resolve(seed + ".db");
        try {
            try (Simulation simulation = new Simulation(seed, Files.copy(emptyStore, file))) {
                simulation.play();
                return simulation.auditor.landed().stream()
                        .map(StoredEvent::event)
                        .toList();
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
