package dev.landed.cli;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.base.time.Durations;
import dev.landed.explain.CauseReport;
import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
import dev.landed.explain.TableStatus;
import dev.landed.store.Timeline;
import dev.landed.trigger.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Explain why a trigger has not fired or a job has not run, and what to do next.")
final class WhyCommand extends ClientCommand<Explanation> {
    private static final int ENTRIES_SHOWN = 10;

    @Parameters(
            paramLabel = "NAME",
            description = "A trigger, a subject (trigger/DB.SCHEMA.TABLE), a table (DB.SCHEMA.TABLE) or a job.")
    private String name = "";

    @Override
    Explanation ask(DaemonClient daemon) {
        return daemon.ask("why").with("name", name).as(Explanation.class);
    }

    @Override
    void show(Explanation why, Screen screen) {
        screen.warn(why.knowledge());
        if (why.state() != null && why.since() != null) {
            screen.paragraph(
                    why.name() + ": " + Words.of(why.state()) + " since " + Listings.when(why.since(), why.at()));
        }
        screen.paragraph(why.message());
        why.notes().forEach(note -> screen.paragraph("! " + note));
        CauseReport cause = why.cause();
        if (cause != null) {
            screen.paragraph(cause.message());
            if (cause.steps().size() > 1) {
                screen.paragraph("Path: " + String.join(" -> ", cause.steps()));
            }
        }
        screen.paragraph("Next: " + why.nextStep());
        if (why.time() != null) {
            screen.paragraph(why.time().inWords(why.at()));
        }
        if (why.lateRows() != null) {
            screen.paragraph(why.lateRows().inWords(why.at()));
        }
        RunListing.jobs(why, screen);
        screen.table(
                List.of("TABLE", "DATA AS OF", "TARGET LAG", "ROWS", "NOTE"),
                why.tables().stream().map(table -> row(table, why)).toList());
        CheckListing.show(why.checks(), screen);
        Listings.subjects(why.readers(), why.at(), screen);
        int more = why.readers().total() - why.readers().subjects().size();
        if (more > 0) {
            screen.line("and " + more + " more, which landed status lists with --trigger or --search.");
        }
        why.events().stream()
                .filter(event -> !event.rerun())
                .findFirst()
                .ifPresent(event -> show("Last event", event, why, screen));
        why.events().stream()
                .findFirst()
                .filter(EventReport::rerun)
                .ifPresent(event -> show("Rerun since", event, why, screen));
        screen.table(
                List.of("WHEN", "WHAT", "BY", "DETAIL"),
                why.timeline().stream()
                        .limit(ENTRIES_SHOWN)
                        .map(entry -> row(entry, why))
                        .toList());
        Instant readAt = why.knowledge().readAt();
        screen.paragraph(
                readAt == null
                        ? "It has not been read successfully yet."
                        : "Snowflake was last read at " + Listings.when(readAt, why.at()) + ".");
    }

    private static void show(String heading, EventReport event, Explanation why, Screen screen) {
        screen.paragraph(
                heading + ": " + event.id() + ", " + event.what() + ", " + Listings.when(event.time(), why.at()));
        Listings.deliveries(event, screen);
        // A subject's own runs are listed under its jobs.
        if (event.rerun() || why.jobs().isEmpty()) {
            RunListing.runs(event, why.at(), screen);
        }
    }

    private static List<String> row(TableStatus table, Explanation why) {
        String data = switch (table.presence()) {
            case UNREAD -> "not read";
            case ABSENT -> "not visible";
            case UNFILLED -> "never refreshed";
            case FILLED ->
                table.dataTimestamp() == null
                        ? "a commit seen " + Listings.ago(table.since(), why.at())
                        : Listings.when(table.dataTimestamp(), why.at());
        };
        List<String> notes = new ArrayList<>();
        if (why.blockers().contains(table.name())) {
            notes.add(why.state() == State.WAITING || why.state() == State.BEFORE_CUTOFF ? "awaited" : "holds it");
        }
        if (!table.fires()) {
            notes.add("required");
        }
        if (table.suspended()) {
            notes.add("suspended");
        }
        return List.of(
                table.name(),
                data,
                table.targetLag() == null ? "-" : Durations.format(table.targetLag()),
                Objects.toString(table.rows(), "-"),
                String.join(", ", notes));
    }

    private static List<String> row(Timeline.Entry entry, Explanation why) {
        return List.of(
                Phrases.time(entry.at()),
                entry.headline(why.name()),
                requireNonNullElse(entry.actor(), "-"),
                entry.detail());
    }
}
