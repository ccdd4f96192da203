package dev.landed.cli;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.explain.EventReport;
import dev.landed.explain.SubjectPage;
import dev.landed.problem.Severity;
import dev.landed.store.Pauses;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables that more than one command prints. */
final class Listings {
    private Listings() {}

    static void subjects(SubjectPage page, Instant now, Screen screen) {
        screen.table(
                List.of("SUBJECT", "STATE", "FOR", "LAST EVENT", "ON"),
                page.subjects().stream()
                        .map(row -> List.of(
                                mark(row.severity()) + row.name(),
                                Words.of(row.state()) + flags(row),
                                Durations.format(
                                        Duration.between(row.since(), now).truncatedTo(ChronoUnit.SECONDS)),
                                ago(row.lastEventAt(), now),
                                // An each subject's name already says which table it is.
                                Phrases.list(row.blockers().stream()
                                        .filter(table -> !row.name().endsWith("/" + table))
                                        .toList())))
                        .toList());
    }

    /** Shows where each delivery stands, and with which words its last attempt ended. */
    static void deliveries(EventReport event, Screen screen) {
        if (event.deliveries().isEmpty() && event.runs().isEmpty()) {
            screen.line("  It was not meant for any subscriber.");
        }
        event.deliveries()
                .forEach(delivery -> screen.line("  " + mark(delivery.severity()) + delivery.subscriber()
                        + (delivery.byHand() ? " (by hand)" : "") + ": " + delivery.summary()));
    }

    static String paused(Pauses.Pause pause, Instant now) {
        return "paused by " + pause.actor() + ", " + Phrases.relative(pause.since(), now) + pause.terms(now);
    }

    static String mark(Severity severity) {
        return severity == Severity.PROBLEM ? "! " : "";
    }

    static String ago(@Nullable Instant time, Instant now) {
        return time == null ? "never" : Phrases.relative(time, now);
    }

    static String when(Instant time, Instant now) {
        return Phrases.time(time) + " (" + Phrases.relative(time, now) + ")";
    }

    private static String flags(SubjectPage.Row row) {
        String words = row.flags().stream()
                .map(Words::of)
                .filter(word -> !word.equals(Words.of(row.state())))
                .collect(joining(", "));
        return words.isEmpty() ? "" : " (" + words + ")";
    }
}
