package dev.landed.base.text;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes in bytes, as people write and read them. */
public final class ByteSizes {
    /** Needs no flags, so that the JSON Schema can use it too. */
    public static final String SYNTAX = "([0-9]{1,6}(?:\\.[0-9]{1,6})?) ?([MGT])(i?)B?";

    private static final Pattern SIZE = Pattern.compile(SYNTAX);
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB");

    private ByteSizes() {}

    /** Reads {@code 500MB} or {@code 4GiB}, and Kubernetes' {@code 4Gi}. */
    public static long parse(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a size, such as 500MB or 4GiB");
        }
        BigDecimal unit =
                BigDecimal.valueOf(size.group(3).isEmpty() ? 1000 : 1024).pow(UNITS.indexOf(size.group(2) + "B"));
        return new BigDecimal(size.group(1)).multiply(unit).longValue();
    }

    public static String format(long bytes) {
        int unit = Math.min(UNITS.size() - 1, (Long.toString(bytes).length() - 1) / 3);
        return String.format(
                Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", bytes / Math.pow(1000, unit), UNITS.get(unit));
    }
}
