package dev.landed.simulator;

import java.time.Duration;
import java.util.random.RandomGenerator;

/** How long refreshes take. */
@FunctionalInterface
public interface Spread {
    Duration draw(RandomGenerator random);

    static Spread fixed(Duration duration) {
        return random -> duration;
    }

    static Spread uniform(Duration min, Duration max) {
        if (max.compareTo(min) < 0) {
            throw new IllegalArgumentException("min is longer than max");
        }
        return random -> Duration.ofNanos(random.nextLong(min.toNanos(), max.toNanos() + 1));
    }

    static Spread logNormal(Duration median, double sigma) {
        return random -> Duration.ofNanos((long) (median.toNanos() * Math.exp(sigma * random.nextGaussian())));
    }
}
