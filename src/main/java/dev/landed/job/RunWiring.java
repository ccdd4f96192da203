package dev.landed.job;

import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * The job runner's ties to the world, passed in so that a test can step it by hand.
 *
 * @param calls runs requests to orchestrators. The runner wants a step after each has ended
 */
public record RunWiring(
        Function<Orchestrator, Launcher> launchers, Executor calls, InstantSource clock, RandomGenerator random) {}
