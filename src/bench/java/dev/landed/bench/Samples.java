package dev.landed.bench;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.DoubleStream;

/** Measurements of one kind. */
final class Samples {
    private final double[] ascending;

    Samples(DoubleStream values) {
        ascending = values.sorted().toArray();
    }

    Samples(Collection<Duration> durations) {
        this(durations.stream().mapToDouble(duration -> duration.toNanos() / 1e9));
    }

    int count() {
        return ascending.length;
    }

    double mean() {
        return Arrays.stream(ascending).average().orElseThrow();
    }

    /** By nearest rank. */
    double percentile(double percent) {
        return ascending[Math.max(0, (int) Math.ceil(percent / 100 * ascending.length) - 1)];
    }
}
