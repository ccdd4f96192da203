package dev.landed.simulator;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One action of a scenario or a control request, and how long after the start it is due. */
record Step(Setting source, Duration after, Consumer<Simulator> action) {
    /** Reads a step. Files are found from {@code folder}; with none, no file may be named. */
    static Step read(Setting step, long seed, @Nullable Path folder) {
        return Fields.read(step, fields -> {
            Map<String, Function<Fields, Consumer<Simulator>>> actions = new HashMap<>(AccountActions.all(folder));
            actions.putAll(TableActions.all(seed));
            return new Step(
                    step,
                    fields.duration("at"),
                    fields.get("do").choice(actions).apply(fields));
        });
    }

    /** Plays at one instant all that is due now, and puts the rest on the timeline. */
    static void play(List<Step> steps, Simulator simulator) {
        simulator.atomically(() -> {
            for (Step step : steps) {
                if (step.after.isZero()) {
                    step.apply(simulator);
                } else {
                    simulator.at(simulator.now().plus(step.after), () -> step.apply(simulator));
                }
            }
        });
    }

    void apply(Simulator simulator) {
        try {
            action.accept(simulator);
        } catch (IllegalArgumentException e) {
            throw source.wrong(e.getMessage());
        }
    }
}
