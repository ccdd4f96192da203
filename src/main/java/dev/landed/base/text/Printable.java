package dev.landed.base.text;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Text for a terminal or a log. Anyone who can name a table can put a line break or an escape sequence in it. */
public final class Printable {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Printable() {}

    /** The text on one line, with each character that does not print written as JSON would escape it. */
    public static String of(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found ->
                        found.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining()));
    }
}
