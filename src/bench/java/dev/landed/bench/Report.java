package dev.landed.bench;

import java.util.Locale;

/** Prints results. */
final class Report {
    private Report() {}

    static void line(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    static void atMost(String measure, double value, double target, String unit) {
        verdict(measure, value, "at most", target, unit, value <= target);
    }

    static void atLeast(String measure, double value, double target, String unit) {
        verdict(measure, value, "at least", target, unit, value >= target);
    }

    private static void verdict(String measure, double value, String bound, double target, String unit, boolean met) {
        line("- %s: %.2f %s (target: %s %s): %s", measure, value, unit, bound, target, met ? "met" : "MISSED");
    }
}
