package dev.landed.base.time;

import java.time.Duration;
import java.util.random.RandomGenerator;

/** Waits that double from {@code first} to {@code longest}, each shortened at random by up to a fifth. */
public record Backoff(Duration first, Duration longest) {

    /** The wait after this many failures in a row, from 1. */
    public Duration after(int failures, RandomGenerator random) {
        double millis = Math.min((double) longest.toMillis(), first.toMillis() * Math.pow(2, failures - 1));
        return Duration.ofMillis(Math.round(millis * (1 - random.nextDouble() / 5)));
    }
}
