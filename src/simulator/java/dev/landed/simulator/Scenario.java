package dev.landed.simulator;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A YAML file of tables and timed steps. With the same seed and start, it plays the same way every time. */
public final class Scenario {
    private static final int LARGEST_FILE = 3 << 20;

    private final List<Step> steps;

    private Scenario(List<Step> steps) {
        this.steps = steps;
    }

    /** Reads and rehearses the file, or throws {@link InvalidScenario}. */
    public static Scenario read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] yaml = in.readNBytes(LARGEST_FILE + 1);
            if (yaml.length > LARGEST_FILE) {
                throw new InvalidScenario(file.toString(), "it is larger than 3 MB. Use count to make many tables");
            }
            Scenario scenario = Fields.read(
                    Setting.read(file.toString(), yaml),
                    root -> of(root, file.toAbsolutePath().getParent()));
            scenario.rehearse();
            return scenario;
        } catch (IOException e) {
            throw new InvalidScenario(
                    file.toString(),
                    e instanceof NoSuchFileException
                            ? "there is no such file"
                            : "it cannot be read: " + e.getMessage());
        }
    }

    /** Creates the tables now, and counts the steps' times from now. */
    public void playOn(Simulator simulator) {
        Step.play(steps, simulator);
    }

    private static Scenario of(Fields root, @Nullable Path folder) {
        long seed = root.find("seed").map(Setting::whole).orElse(0);
        List<Step> steps = new ArrayList<>();
        for (Setting table : root.items("tables")) {
            steps.add(new Step(
                    table, Duration.ZERO, Fields.read(table, fields -> TableActions.create(fields, "name", seed))));
        }
        root.items("steps").forEach(step -> steps.add(Step.read(step, seed, folder)));
        steps.sort(Comparator.comparing(Step::after));
        return new Scenario(steps);
    }

    /** Runs every step at once on a clock that stands, so that a misspelt table is found now and not in an hour. */
    private void rehearse() {
        try (Simulator scratch = Simulator.start(InstantSource.fixed(Instant.EPOCH))) {
            steps.forEach(step -> step.apply(scratch));
        }
    }
}
