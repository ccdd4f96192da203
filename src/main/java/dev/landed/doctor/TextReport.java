package dev.landed.doctor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.landed.base.text.ByteSizes;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The doctor's findings for a terminal. */
public final class TextReport {
    /** One lost grant can fail thousands of checks alike. */
    private static final int MOST_OF_ONE_KIND = 10;

    private static final int MOST_TRIGGERS = 20;
    private static final String INDENT = " ".repeat(25);

    private final List<String> lines = new ArrayList<>();

    private TextReport() {}

    public static List<String> of(Diagnosis diagnosis) {
        TextReport report = new TextReport();
        report.checks(diagnosis.checks());
        if (diagnosis.forecast() != null) {
            report.triggers(diagnosis.forecast().triggers());
            report.totals(diagnosis.forecast());
        }
        report.add("");
        report.add("%s, %s."
                .formatted(
                        Words.count(diagnosis.count(Check.Status.FAILED), "failure"),
                        Words.count(diagnosis.count(Check.Status.WARNING), "warning")));
        return report.lines;
    }

    public static List<String> of(List<Answer> answers) {
        TextReport report = new TextReport();
        answers.forEach(answer ->
                report.add("%-26s %-8s %s".formatted(answer.question(), Words.of(answer.verdict()), answer.detail())));
        report.add("");
        report.add("This report holds no names and no secrets. docs/snowflake.md says what follows from each line.");
        return report.lines;
    }

    private void checks(List<Check> checks) {
        Set<String> printedFixes = new HashSet<>();
        Map<String, List<Check>> byKind = checks.stream()
                .collect(groupingBy(check -> check.name() + check.status(), LinkedHashMap::new, Collectors.toList()));
        for (List<Check> group : byKind.values()) {
            for (Check check : group.subList(0, Math.min(MOST_OF_ONE_KIND, group.size()))) {
                add("%-8s %-15s %s".formatted(Words.of(check.status()), check.name(), check.message()));
                check.fix().stream().filter(printedFixes::add).forEach(statement -> add(INDENT + "  " + statement));
            }
            if (group.size() > MOST_OF_ONE_KIND) {
                add(INDENT + "And " + Thousands.format(group.size() - MOST_OF_ONE_KIND)
                        + " more like these; --json lists them all.");
            }
        }
    }

    private void triggers(List<Forecast.Outlook> outlooks) {
        List<Forecast.Outlook> busiest = outlooks.stream()
                .sorted(Comparator.comparingLong(Forecast.Outlook::eventsPerDay).reversed())
                .limit(MOST_TRIGGERS)
                .toList();
        int width =
                busiest.stream().mapToInt(outlook -> outlook.trigger().length()).reduce("Trigger".length(), Math::max);
        String row = "%-" + width + "s  %12s  %s";
        add("");
        add(row.formatted("Trigger", "Events a day", "Now"));
        for (Forecast.Outlook outlook : busiest) {
            add(row.formatted(
                    outlook.trigger(),
                    Thousands.format(outlook.eventsPerDay()) + (outlook.unscheduled() ? "+" : " "),
                    states(outlook.now())));
        }
        if (outlooks.size() > busiest.size()) {
            add("And %s; --json lists them all."
                    .formatted(Words.count(outlooks.size() - busiest.size(), "more trigger")));
        }
        if (busiest.stream().anyMatch(Forecast.Outlook::unscheduled)) {
            add("+ Commits, and tables without a lag of their own, add events that cannot be forecast.");
        }
    }

    private void totals(Forecast forecast) {
        add("");
        add("Now:         %s would fire"
                .formatted(Words.count(
                        forecast.triggers().stream()
                                .mapToLong(outlook -> outlook.now().getOrDefault(Forecast.FIRE, 0L))
                                .sum(),
                        "subject")));
        add("Events:      up to %s a day, if every scheduled refresh counts"
                .formatted(Thousands.format(forecast.eventsPerDay())));
        add("Statements:  about %s a day".formatted(Thousands.format(forecast.statementsPerDay())));
        if (forecast.historyRoundsPerDay() == 0) {
            add("Credits:     none for a warehouse to read refresh history");
        } else {
            add(String.format(
                    Locale.ROOT,
                    "Credits:     about %.2f a day for up to %s of refresh history, on an X-Small with AUTO_SUSPEND = 60",
                    forecast.creditsPerDay(),
                    Words.count(forecast.historyRoundsPerDay(), "round")));
        }
        CheckCost checks = forecast.checks();
        if (checks.rounds() > 0) {
            add(String.format(
                    Locale.ROOT,
                    "Checks:      about %.2f credits a day for %s in %s, on an X-Small with AUTO_SUSPEND = 60",
                    checks.credits(),
                    Words.count(checks.statements(), "statement"),
                    Words.count(checks.rounds(), "round")));
        }
        add("Storage:     up to about %s a day, %s over the %s kept"
                .formatted(
                        ByteSizes.format(forecast.bytesPerDay()),
                        ByteSizes.format(forecast.bytesRetained()),
                        Durations.format(forecast.retention())));
    }

    private static String states(Map<String, Long> counts) {
        boolean single = counts.values().stream().mapToLong(Long::longValue).sum() == 1;
        return counts.isEmpty()
                ? "-"
                : counts.entrySet().stream()
                        .map(state -> (single ? "" : Thousands.format(state.getValue()) + " ") + state.getKey())
                        .collect(joining(", "));
    }

    /** A table's name may hold anything, and its control characters must not reach the terminal. */
    private void add(String line) {
        lines.add(line.replaceAll("\\p{Cc}", "?"));
    }
}
