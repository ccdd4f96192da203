package dev.landed.poll;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How often to read, and how widely.
 *
 * @param historyInterval the least time between two rounds of refresh history, or null for never
 */
public record PollSettings(
        Duration interval, Mode mode, Level scope, @Nullable Duration historyInterval) {

    public enum Mode {
        PREDICTIVE,
        FIXED
    }

    public enum Level {
        AUTO,
        SCHEMA,
        DATABASE,
        ACCOUNT
    }
}
