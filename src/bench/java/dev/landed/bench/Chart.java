package dev.landed.bench;

import dev.landed.poll.cadence.RefreshWorkload;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Mean delays as a bar chart in SVG. */
final class Chart {
    private static final int LEFT = 110;
    private static final int LONGEST_BAR = 440;
    private static final Map<String, String> COLOURS =
            Map.of("predictive", "#0b7a5b", "fixed", "#8c959f", "dagster", "#b9aee8");

    private final Map<RefreshWorkload, Map<String, Double>> means = new LinkedHashMap<>();

    void add(RefreshWorkload workload, String contender, double seconds) {
        means.computeIfAbsent(workload, first -> new LinkedHashMap<>()).put(contender, seconds);
    }

    String svg() {
        double longest =
                means.values().stream().flatMap(bars -> bars.values().stream()).reduce(0.0, Math::max);
        StringBuilder body = new StringBuilder();
        int y = 40;
        for (var group : means.entrySet()) {
            y += 26;
            body.append(format("<text x='16' y='%d' font-weight='bold'>%s</text>\n", y, title(group.getKey())));
            for (var bar : group.getValue().entrySet()) {
                y += 20;
                double width = LONGEST_BAR * bar.getValue() / longest;
                body.append(format("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, y, bar.getKey()))
                        .append(format(
                                "<rect x='%d' y='%d' width='%.0f' height='16' fill='%s'/>",
                                LEFT, y - 12, width, COLOURS.get(bar.getKey())))
                        .append(format("<text x='%.0f' y='%d'>%.1f s</text>\n", LEFT + width + 6, y, bar.getValue()));
            }
            y += 6;
        }
        return format("""
                <svg xmlns='http://www.w3.org/2000/svg' width='620' height='%d' font-family='sans-serif' font-size='13'>
                <rect width='100%%' height='100%%' fill='white'/>
                <text x='16' y='28' font-size='15' font-weight='bold'>Mean delay after a refresh commits (simulated Snowflake)</text>
                %s</svg>
                """, y + 14, body);
    }

    private static String title(RefreshWorkload workload) {
        return switch (workload) {
            case QUICK -> "Quick: refreshes of 1 to 3 s";
            case STEADY -> "Steady: refreshes of about 8 s";
            case MIXED -> "Mixed: 50 tables, refreshes of 1 to 30 s";
            case PIPELINES -> "Pipelines: 30 tables, lags of 1 minute to 1 hour";
            case MANUAL -> "Manual: refreshes at random times";
        };
    }

    private static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
