package dev.landed.simulator;

import org.jspecify.annotations.Nullable;

/** A scenario or a control request that cannot be played. The message starts with the place. */
public final class InvalidScenario extends RuntimeException {
    private static final long serialVersionUID = 1;

    InvalidScenario(String place, @Nullable String problem) {
        super(place + ": " + problem);
    }
}
