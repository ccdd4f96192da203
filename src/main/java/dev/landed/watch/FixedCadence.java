package dev.landed.watch;

import dev.landed.trigger.Durations;
import dev.landed.trigger.Observation;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;

/** One read per interval. */
record FixedCadence(Duration interval) implements Cadence {

    @Override
    public Instant next(Instant started, Instant finished, Collection<Observation> tables) {
        return started.plus(interval);
    }

    @Override
    public String describe() {
        return "every " + Durations.format(interval);
    }
}
