package dev.landed.doctor;

import java.util.Locale;

/** Numbers in sentences. */
final class Prose {
    private Prose() {}

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
