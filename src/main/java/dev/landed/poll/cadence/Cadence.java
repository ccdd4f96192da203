package dev.landed.poll.cadence;

import dev.landed.poll.PollSettings;
import dev.landed.snowflake.ListedTable;
import java.time.Instant;
import java.util.Collection;

/** Chooses when to read one scope. It affects delay, never correctness. */
public interface Cadence {

    /**
     * Learns from a complete read, and says when the next one should start.
     *
     * @param tables the watched tables that the read listed
     */
    Instant next(Instant started, Instant finished, Collection<ListedTable> tables);

    /** What it has learned, in one line for {@code status}. The line changes only when that does. */
    String describe();

    /** What the next leader needs to go on from here, as text for the store. */
    default String memory() {
        return "";
    }

    /** Takes the last leader's {@link #memory}, before the first read. What it cannot understand, it learns again. */
    default void recall(String memory) {}

    static Cadence of(PollSettings poll) {
        return switch (poll.mode()) {
            case PREDICTIVE -> new PredictiveCadence(poll.interval());
            case FIXED -> new FixedCadence(poll.interval());
        };
    }
}
