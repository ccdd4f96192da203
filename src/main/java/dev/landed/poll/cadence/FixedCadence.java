package dev.landed.poll.cadence;

import dev.landed.base.time.Durations;
import dev.landed.snowflake.ListedTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;

/** One read per interval. */
public record FixedCadence(Duration interval) implements Cadence {

    @Override
    public Instant next(Instant started, Instant finished, Collection<ListedTable> tables) {
        return started.plus(interval);
    }

    @Override
    public String describe() {
        return "every " + Durations.format(interval);
    }
}
