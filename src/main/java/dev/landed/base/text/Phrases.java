package dev.landed.base.text;

import dev.landed.base.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;

/** Formats times, lists and quoted text for messages. */
public final class Phrases {
    private static final int NAMES_SHOWN = 3;

    private static final Pattern NOT_PLAIN = Pattern.compile("[\\p{C}\\p{Z}]+");

    private Phrases() {}

    /** {@code 5m 3s ago}, or {@code in 2h}. */
    public static String relative(Instant time, Instant now) {
        Duration age = Duration.between(time, now);
        if (age.abs().toSeconds() == 0) {
            return "just now";
        }
        return age.isNegative() ? "in " + Durations.format(age) : Durations.format(age) + " ago";
    }

    public static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** {@code A}, {@code A and B}, or {@code A, B, C and 4 more}. */
    public static String list(List<String> names) {
        int last = names.size() - 1;
        if (last < 1) {
            return String.join("", names);
        }
        return names.size() > NAMES_SHOWN
                ? String.join(", ", names.subList(0, NAMES_SHOWN)) + " and " + (names.size() - NAMES_SHOWN) + " more"
                : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }

    /** Text from another system, ended as a sentence so that more can follow. */
    public static String sentence(String text) {
        String words = text.strip();
        return words.isEmpty() || ".?!".indexOf(words.charAt(words.length() - 1)) >= 0 ? words : words + ".";
    }

    /** Text from a user or another system, on one line, without control characters, and cut to a length. */
    public static String oneLine(String text, int longest) {
        String line = NOT_PLAIN.matcher(text).replaceAll(" ").strip();
        return line.codePointCount(0, line.length()) <= longest
                ? line
                : line.substring(0, line.offsetByCodePoints(0, longest - 3)) + "...";
    }

    /** As {@link #oneLine}, but a long text loses its middle. A log or a traceback names its error in its last lines. */
    public static String bothEnds(String text, int longest) {
        String line = oneLine(text, Integer.MAX_VALUE);
        if (line.codePointCount(0, line.length()) <= longest) {
            return line;
        }
        int start = longest / 5;
        return line.substring(0, line.offsetByCodePoints(0, start)) + " ... "
                + line.substring(line.offsetByCodePoints(line.length(), start + 5 - longest));
    }
}
