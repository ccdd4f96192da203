package dev.landed.simulator;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Snowflake's conversions and comparisons, for the types in use. */
final class Values {
    /** Snowflake's default, which reads a time that names no offset. */
    private static final ZoneId SESSION_ZONE = ZoneId.of("America/Los_Angeles");

    private static final Pattern TIMESTAMP =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ]([\\d:.]+))? ?(Z|[+-][\\d:]+)?");

    private Values() {}

    static @Nullable Object cast(@Nullable Object value, SqlType type) {
        if (value == null) {
            return null;
        }
        return switch (type) {
            case TEXT -> text(value);
            case FIXED, REAL -> number(value);
            case DATE -> wallClock(value).toLocalDate();
            case TIMESTAMP_NTZ -> wallClock(value);
            case TIMESTAMP_LTZ -> timestamp(value);
            case BOOLEAN -> Boolean.valueOf(text(value));
            case OBJECT, ARRAY, VARIANT -> value;
        };
    }

    static String text(Object value) {
        return value instanceof JsonNode json && json.isValueNode() ? json.asText() : value.toString();
    }

    static BigDecimal number(Object value) {
        try {
            return new BigDecimal(text(value));
        } catch (NumberFormatException e) {
            throw new SnowflakeError(100038, "22018", "Numeric value '" + value + "' is not recognized");
        }
    }

    static Instant timestamp(Object value) {
        return timestamp(value, SESSION_ZONE);
    }

    static Instant timestamp(Object value, ZoneId unlessNamed) {
        if (value instanceof Instant instant) {
            return instant;
        }
        Matcher parts = TIMESTAMP.matcher(text(value));
        try {
            if (parts.matches()) {
                return LocalDateTime.parse(parts.group(1) + "T" + requireNonNullElse(parts.group(2), "00:00"))
                        .atZone(parts.group(3) == null ? unlessNamed : ZoneOffset.of(parts.group(3)))
                        .toInstant();
            }
            return sinceEpoch(new BigDecimal(text(value)), 0);
        } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
            throw new SnowflakeError(100035, "22007", "Timestamp '" + value + "' is not recognized");
        }
    }

    /** A text's offset is dropped, an instant is read in the session's zone, and a number counts from the epoch in UTC. */
    static LocalDateTime wallClock(Object value) {
        if (value instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, SESSION_ZONE);
        }
        Matcher parts = TIMESTAMP.matcher(text(value));
        Object withoutOffset =
                parts.matches() && parts.group(3) != null ? text(value).substring(0, parts.start(3)) : value;
        return LocalDateTime.ofInstant(timestamp(withoutOffset, ZoneOffset.UTC), ZoneOffset.UTC);
    }

    static Instant sinceEpoch(BigDecimal count, int scale) {
        BigDecimal[] seconds = count.movePointLeft(scale).divideAndRemainder(BigDecimal.ONE);
        return Instant.ofEpochSecond(
                seconds[0].longValueExact(), seconds[1].movePointRight(9).longValue());
    }

    static int compare(Object left, Object right) {
        if (left instanceof Instant || right instanceof Instant) {
            return timestamp(left).compareTo(timestamp(right));
        }
        return left instanceof Number || right instanceof Number
                ? number(left).compareTo(number(right))
                : text(left).compareTo(text(right));
    }
}
