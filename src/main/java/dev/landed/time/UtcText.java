package dev.landed.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Times in ISO 8601, as each event writes and reads several. The JDK's formatter took a tenth of a burst's deciding. */
public final class UtcText {
    private static final String SHAPE = "0000-00-00T00:00:00.000000000";
    private static final int FRACTION_AT = 20;
    private static final int NANO_DIGITS = 9;

    private UtcText() {}

    /** With at least milliseconds, and no zeros at the end beyond those. */
    public static String format(Instant time) {
        int fraction = time.get(ChronoField.NANO_OF_SECOND);
        int width = NANO_DIGITS;
        for (; width > 3 && fraction % 10 == 0; width--) {
            fraction /= 10;
        }
        return format(time, fraction, width);
    }

    /** The same text as {@link Instant#toString}, made more quickly for a time in whole milliseconds. */
    public static String formatAsInstant(Instant time) {
        int nanos = time.get(ChronoField.NANO_OF_SECOND);
        return nanos != 0 && nanos % 1_000_000 == 0 ? format(time) : time.toString();
    }

    /** Gives what {@link Instant#parse} does, and leaves it every form but the usual one. */
    public static Instant parse(String text) {
        int fractionDigits = text.length() - "Z".length() - FRACTION_AT;
        if (fractionDigits < 1 || fractionDigits > NANO_DIGITS || !isUsual(text)) {
            return Instant.parse(text);
        }
        int nanos = number(text, FRACTION_AT, fractionDigits);
        for (int width = fractionDigits; width < NANO_DIGITS; width++) {
            nanos *= 10;
        }
        try {
            return LocalDateTime.of(
                            number(text, 0, 4),
                            number(text, 5, 2),
                            number(text, 8, 2),
                            number(text, 11, 2),
                            number(text, 14, 2),
                            number(text, 17, 2),
                            nanos)
                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeException outOfRange) {
            return Instant.parse(text);
        }
    }

    private static String format(Instant time, int fraction, int width) {
        LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);

        char[] text = new char[FRACTION_AT + width + 1];
        SHAPE.getChars(0, FRACTION_AT, text, 0);
        put(text, 0, 4, Math.abs(utc.getYear()));
        put(text, 5, 2, utc.getMonthValue());
        put(text, 8, 2, utc.getDayOfMonth());
        put(text, 11, 2, utc.getHour());
        put(text, 14, 2, utc.getMinute());
        put(text, 17, 2, utc.getSecond());
        put(text, FRACTION_AT, width, fraction);
        text[text.length - 1] = 'Z';
        boolean fourDigits = utc.getYear() >= 0 && utc.getYear() <= 9_999;
        return fourDigits ? new String(text) : utc.toLocalDate() + new String(text).substring(SHAPE.indexOf('T'));
    }

    private static boolean isUsual(String text) {
        for (int i = 0; i < text.length() - 1; i++) {
            char expected = SHAPE.charAt(i);
            char found = text.charAt(i);
            if (expected == '0' ? found < '0' || found > '9' : found != expected) {
                return false;
            }
        }
        return text.endsWith("Z");
    }

    private static int number(String text, int from, int length) {
        return Integer.parseInt(text, from, from + length, 10);
    }

    private static void put(char[] text, int from, int length, int number) {
        int rest = number;
        for (int at = from + length - 1; at >= from; at--) {
            text[at] = (char) ('0' + rest % 10);
            rest /= 10;
        }
    }
}
