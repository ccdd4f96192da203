package dev.landed.web.page;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Advice, with the command that it may end in set apart, so that it can be copied, and its times as the page writes them. */
record Remark(String words, String command) {
    private static final Pattern COMMAND = Pattern.compile("(?<=: )(landed [a-z]|ALTER DYNAMIC TABLE )");

    private static final Pattern TIME = Pattern.compile("(?<= )\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");

    static Remark of(String text, ZoneId zone) {
        Matcher command = COMMAND.matcher(text);
        int start = command.find() ? command.start() : text.length();
        return new Remark(
                TIME.matcher(text.substring(0, start)).replaceAll(time -> readable(time.group(), zone)),
                text.substring(start));
    }

    private static String readable(String time, ZoneId zone) {
        try {
            return Formats.stamp(Instant.parse(time), zone);
        } catch (DateTimeParseException onlyLooksLikeOne) {
            return time;
        }
    }
}
