package dev.landed.base.time;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as the configuration writes them ({@code 15m}) and as Snowflake does ({@code 1 hour 30 minutes}). */
public final class Durations {
    private static final Duration LONGEST = Duration.ofDays(36_500);
    private static final Pattern TERM = Pattern.compile("\\G\\s*+(\\d{1,12})\\s*+([a-z]++)[\\s,]*+");

    private Durations() {}

    /** Reads a duration, or throws an IllegalArgumentException that says what is wrong. */
    public static Duration parse(String text) {
        String folded = text.toLowerCase(Locale.ROOT);
        Matcher term = TERM.matcher(folded);
        Duration total = Duration.ZERO;
        int end = 0;
        while (term.find()) {
            total = total.plus(unit(text, term.group(2)).multipliedBy(Long.parseLong(term.group(1))));
            if (total.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException("'" + text + "' is longer than 100 years");
            }
            end = term.end();
        }
        if (end == 0 || end != folded.length()) {
            throw notADuration(text);
        }
        return total;
    }

    /** The two largest units, for people: {@code 2h 5m}, {@code 48s}, {@code 500ms}. */
    public static String format(Duration duration) {
        Duration length = duration.abs();
        if (length.toDays() > 0) {
            return pair(length.toDays(), "d", length.toHoursPart(), "h");
        }
        if (length.toHours() > 0) {
            return pair(length.toHours(), "h", length.toMinutesPart(), "m");
        }
        if (length.toMinutes() > 0) {
            return pair(length.toMinutes(), "m", length.toSecondsPart(), "s");
        }
        return length.toSeconds() > 0 || length.isZero() ? length.toSeconds() + "s" : length.toMillis() + "ms";
    }

    private static String pair(long major, String majorUnit, int minor, String minorUnit) {
        return major + majorUnit + (minor == 0 ? "" : " " + minor + minorUnit);
    }

    private static Duration unit(String text, String word) {
        return switch (word) {
            case "ms", "millisecond", "milliseconds" -> Duration.ofMillis(1);
            case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
            case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(1);
            case "h", "hour", "hours" -> Duration.ofHours(1);
            case "d", "day", "days" -> Duration.ofDays(1);
            default -> throw notADuration(text);
        };
    }

    private static IllegalArgumentException notADuration(String text) {
        return new IllegalArgumentException(
                "'" + text + "' is not a duration. Write a whole number and a unit, as in 500ms, 30s, 15m, 2h or 7d");
    }
}
