package dev.landed.base.yaml;

import java.util.regex.Pattern;

/**
 * One thing that is wrong or doubtful in a configuration. It never holds a secret.
 *
 * @param line from 1, or 0 when the message is about the whole file
 * @param key the dotted path of the setting, or empty
 */
public record ConfigMessage(String file, int line, String key, String message) {
    private static final int LONGEST = 400;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    public ConfigMessage {
        file = printable(file);
        key = printable(key);
        message = printable(message);
    }

    /** One line of bounded length, whatever the value that it quotes. Causes come last, so the end is kept. */
    private static String printable(String text) {
        String clipped = text.length() <= LONGEST
                ? text
                : text.substring(0, LONGEST / 4) + "..." + text.substring(text.length() - LONGEST * 3 / 4);
        return CONTROL.matcher(clipped).replaceAll(" ");
    }

    @Override
    public String toString() {
        String where = file + (line > 0 ? ":" + line : "");
        return (where.isEmpty() ? "" : where + ": ") + (key.isEmpty() ? "" : key + ": ") + message;
    }
}
