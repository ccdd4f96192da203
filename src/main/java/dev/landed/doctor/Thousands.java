package dev.landed.doctor;

import java.util.Locale;

/** Writes a number with a comma between its thousands. */
final class Thousands {
    private Thousands() {}

    static String format(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
