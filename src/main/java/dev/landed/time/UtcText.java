package dev.landed.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Times in ISO 8601, as each event writes and reads several. The JDK's formatter took a tenth of a burst's deciding. */
public final class UtcText {
    private static final String SHAPE = "0000-00-00T00:00:00.000000000";
    private static final int FRACTION_AT = 20;
    private static final int NANO_DIGITS = 9;

    private UtcText() {}

    /** With at least milliseconds, and no zeros at the end beyond those. */
    public static String format(Instant time) {
        LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);
        StringBuilder text = new StringBuilder(32).append(utc.toLocalDate());
        digits(text.append('T'), utc.getHour(), 2);
        digits(text.append(':'), utc.getMinute(), 2);
        digits(text.append(':'), utc.getSecond(), 2);
        int fraction = time.getNano();
        int width = NANO_DIGITS;
        for (; width > 3 && fraction % 10 == 0; width--) {
            fraction /= 10;
        }
        digits(text.append('.'), fraction, width);
        return text.append('Z').toString();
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

    private static void digits(StringBuilder text, int number, int width) {
        String plain = Integer.toString(number);
        text.append("00000000", 0, width - plain.length()).append(plain);
    }
}
