package dev.landed.api.page;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Advice, with the command that it may end in set apart, so that it can be copied. */
record Remark(String words, String command) {
    private static final Pattern COMMAND = Pattern.compile("(?<=: )(landed [a-z]|ALTER DYNAMIC TABLE )");

    static Remark of(String text) {
        Matcher command = COMMAND.matcher(text);
        int start = command.find() ? command.start() : text.length();
        return new Remark(text.substring(0, start), text.substring(start));
    }
}
