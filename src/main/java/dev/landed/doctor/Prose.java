package dev.landed.doctor;

import java.util.List;
import java.util.Locale;

/** Numbers in sentences. */
final class Prose {
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB");

    private Prose() {}

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String bytes(long bytes) {
        int unit = Math.min(UNITS.size() - 1, (Long.toString(bytes).length() - 1) / 3);
        return String.format(
                Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", bytes / Math.pow(1000, unit), UNITS.get(unit));
    }
}
