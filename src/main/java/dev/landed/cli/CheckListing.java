package dev.landed.cli;

import dev.landed.base.text.Words;
import dev.landed.check.CheckReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A subject's checks, as {@code why} prints them. */
final class CheckListing {
    private CheckListing() {}

    static void show(List<CheckReport> checks, Screen screen) {
        screen.table(
                List.of("CHECK", "TABLE", "OUTCOME", "FAILURES", "NOTE"),
                checks.stream().map(CheckListing::row).toList());
        checks.stream().filter(CheckReport::troubled).forEach(check -> {
            screen.paragraph(
                    check.cause() == null
                            ? "To list the failures of " + check.name() + ":"
                            : check.name() + " could not answer. " + check.cause() + " Its SQL:");
            check.sql().lines().forEach(line -> screen.line("  " + line));
        });
    }

    private static List<String> row(CheckReport check) {
        List<String> notes = new ArrayList<>();
        if (check.maxFailures() > 0) {
            notes.add("max-failures " + check.maxFailures());
        }
        if (!check.blocking()) {
            notes.add("only warns");
        }
        return List.of(
                check.name(),
                check.table(),
                check.outcome() == null ? "-" : Words.of(check.outcome()),
                Objects.toString(check.failures(), "-"),
                String.join(", ", notes));
    }
}
