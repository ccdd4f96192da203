package dev.landed.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints results as they come, and keeps those of the manual's table for the end. */
final class Report {
    private static final List<String> ROWS = new ArrayList<>();

    private Report() {}

    static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    static void line(String format, Object... values) {
        System.out.println(text(format, values));
    }

    static void row(String measure, String result, String beside) {
        ROWS.add(text("| %s | %s | %s |", measure, result, beside));
        line("- %s: %s. %s", measure, result, beside);
    }

    static String table() {
        return ROWS.isEmpty()
                ? ""
                : "| Measure | Result | Beside it |\n|---|--:|---|\n" + String.join("\n", ROWS) + "\n";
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
