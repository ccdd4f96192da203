package dev.landed.manual;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the output that a page shows with what was printed. In the page, {@code ...} stands for any text. */
final class ShownOutput {
    static final Pattern EVENT_ID = Pattern.compile("r-[0-9a-f]{32}");

    /** What differs from one run to the next: ids, dates, times, ages and ports. */
    private static final Pattern UNSTABLE = Pattern.compile(String.join(
            "|",
            EVENT_ID.pattern(),
            "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}",
            "((Mon|Tue|Wed|Thu|Fri|Sat|Sun) )?\\d{4}-\\d\\d-\\d\\d([T ][\\d:.,]*\\d(Z|\\+00:00| CES?T| UTC)?)?",
            "(\\d+(ms|s|m|h|d) )+ago|just now",
            "\\b(for|in)( \\d+(ms|s|m|h|d)\\b)+",
            "\\b\\d{13}\\b",
            "127\\.0\\.0\\.1:\\d+"));

    private ShownOutput() {}

    static boolean matches(String shown, String printed) {
        String pattern = Stream.of(stable(shown).split(" ?\\.\\.\\. ?", -1))
                .map(Pattern::quote)
                .collect(joining(".*?"));
        return stable(printed).matches(pattern);
    }

    /** Columns are as wide as their values, and a page may break long lines, so spacing does not count. */
    private static String stable(String text) {
        return UNSTABLE.matcher(text.replaceAll("\\s+", " ").strip()).replaceAll("*");
    }
}
