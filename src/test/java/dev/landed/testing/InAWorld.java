package dev.landed.testing;

import dev.landed.simulator.SimulatedTable;
import dev.landed.simulator.Simulator;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test that has a {@link World} of its own. */
public abstract class InAWorld {
    protected World world;
    protected Simulator snowflake;

    @BeforeEach
    void createWorld(@TempDir Path directory) {
        world = new World(directory);
        snowflake = world.snowflake;
    }

    @AfterEach
    void closeWorld() {
        world.close();
    }

    /** A dynamic table that has refreshed once. */
    protected SimulatedTable filled(String name) {
        SimulatedTable table = snowflake.create(name);
        table.refresh();
        return table;
    }
}
