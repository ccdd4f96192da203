package dev.landed.daemon;

import java.time.Duration;

/** What a {@link Replica} runs for as long as it leads. */
interface LeaderWork {
    /** The statements that it has sent to Snowflake. */
    long statements();

    boolean stuck();

    /** Stops making events, and goes on delivering. Says whether all that was in flight ended in time. */
    boolean drain(Duration timeout) throws InterruptedException;

    /** Stops at once. An attempt in flight is not stored, so the next leader repeats it. */
    void stop() throws InterruptedException;
}
