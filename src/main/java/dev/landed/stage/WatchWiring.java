package dev.landed.stage;

import dev.landed.snowflake.Account;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;

/**
 * The watcher's ties to the world, passed in so that a test can step it by hand.
 *
 * @param calls runs calls to Snowflake. The watcher wants a step after each has ended
 */
public record WatchWiring(
        Account account, Executor calls, InstantSource clock, RandomGenerator random, MeterRegistry meters) {}
