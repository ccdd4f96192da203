package dev.landed.delivery;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.InstantSource;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * The dispatcher's ties to the world, passed in so that a test can step it by hand.
 *
 * @param attemptEnded told, on any thread, that the dispatcher wants a step
 */
public record DeliveryWiring(
        Function<Destination, Transport> transports,
        InstantSource clock,
        RandomGenerator random,
        MeterRegistry meters,
        Runnable attemptEnded) {}
