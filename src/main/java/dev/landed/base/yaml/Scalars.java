package dev.landed.base.yaml;

import dev.landed.base.text.ByteSizes;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parsers of plain values. Each throws an IllegalArgumentException that says what is wrong. */
public final class Scalars {
    static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,62}");
    private static final Pattern WHOLE = Pattern.compile("\\d{1,18}|\\d{1,3}(_\\d{3}){1,5}");
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);

    private Scalars() {}

    public static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }

    /** Without the spaces around it, including the no-break ones that come with text copied from a web page. */
    static String tidy(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    static <E extends Enum<E>> E choice(Class<E> type, String text) {
        List<String> words = Stream.of(type.getEnumConstants()).map(Words::of).toList();
        String word = text.toLowerCase(Locale.ROOT);
        require(words.contains(word), "'" + text + "' is not one of " + String.join(", ", words));
        return Words.parse(type, word);
    }

    public static long whole(String text, long least, long most) {
        long number = WHOLE.matcher(text).matches() ? Long.parseLong(text.replace("_", "")) : -1;
        String range = most == Long.MAX_VALUE ? "" : " from " + least + " to " + most;
        require(number >= least && number <= most, "'" + text + "' is not a whole number" + range);
        return number;
    }

    public static Duration positive(String text) {
        Duration duration = Durations.parse(text);
        require(!duration.isZero(), "must be longer than zero");
        return duration;
    }

    public static Duration timeout(String text) {
        Duration duration = positive(text);
        require(duration.compareTo(LONGEST_TIMEOUT) <= 0, "must be at most 1d");
        return duration;
    }

    static @Nullable Duration durationOr(String word, Function<String, Duration> parser, String text) {
        try {
            return text.equalsIgnoreCase(word) ? null : parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + ", or " + word, e);
        }
    }

    static long size(String text) {
        long bytes = ByteSizes.parse(text);
        require(bytes >= 1_000_000, "must be at least 1MB");
        return bytes;
    }

    static boolean trueOrFalse(String text) {
        require(text.matches("(?i)true|false"), "'" + text + "' is not one of true, false");
        return Boolean.parseBoolean(text);
    }

    /** Checks the name of a trigger or a subscriber. */
    static void checkName(String name, Place place) {
        if (!NAME.matcher(name).matches()) {
            place.problem(
                    "is not a legal name. Use up to 63 lower-case letters, digits and hyphens, and no hyphen first");
        }
    }
}
