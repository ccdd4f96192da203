package dev.landed.snowflake;

import java.util.Optional;

/** How a column holds a time. */
public enum TimeType {
    DATE,
    /** TIMESTAMP_NTZ: what some clock showed. */
    WALL_CLOCK,
    /** TIMESTAMP_LTZ or TIMESTAMP_TZ. */
    INSTANT;

    /** By Snowflake's name for a column's type, without its precision. Empty if it holds no time. */
    public static Optional<TimeType> named(String type) {
        return Optional.ofNullable(
                switch (type) {
                    case "DATE" -> DATE;
                    case "TIMESTAMP_NTZ" -> WALL_CLOCK;
                    case "TIMESTAMP_LTZ", "TIMESTAMP_TZ" -> INSTANT;
                    default -> null;
                });
    }
}
