package dev.landed.trigger;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When a trigger fires, once its gate is open. */
public record Policy(
        When when,
        FireOn fireOn,
        @Nullable Duration minInterval,
        @Nullable Duration maxSkew,
        @Nullable Duration settle,
        FirstRun firstRun,
        TimeRules time) {

    public enum When {
        ANY,
        ALL
    }

    public enum FireOn {
        REFRESH,
        CHANGE
    }

    public enum FirstRun {
        FIRE,
        SKIP
    }
}
