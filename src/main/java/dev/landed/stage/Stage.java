package dev.landed.stage;

import java.time.Instant;

/**
 * One part of the watcher's work. Work leaves a stage's memory only after its transaction has committed, so a call that
 * throws is simply made again.
 */
public interface Stage {
    /** What a step returns when only a {@link Lookup} that ends, or another stage, can give it more to do. */
    Instant WHEN_WOKEN = Instant.MAX;

    /** Takes up a configuration: before the first step, and after each edit. */
    void plan(WatchList watchList, Instant now);

    /** Does a bounded amount of what is due, and says when more will be. */
    Instant step(WatchList watchList, Instant now);
}
