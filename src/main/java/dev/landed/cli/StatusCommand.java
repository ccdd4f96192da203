package dev.landed.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.landed.base.Paging;
import dev.landed.explain.ProblemReport;
import dev.landed.explain.Status;
import dev.landed.explain.SubjectPage;
import dev.landed.problem.Severity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Show what is happening, problems first.")
final class StatusCommand extends ClientCommand<StatusCommand.Answer> {
    private static final int PROBLEMS_SHOWN = 10;

    record Answer(@JsonUnwrapped Status status, List<SubjectPage.Row> subjects, int totalSubjects) {}

    @Option(names = "--state", paramLabel = "STATE", description = "List only the subjects in this state.")
    private @Nullable String state;

    @Option(
            names = "--condition",
            paramLabel = "WORD",
            description =
                    "List only the subjects behind one of the counts, such as stale. With problem, list all that need attention.")
    private @Nullable String condition;

    @Option(names = "--trigger", paramLabel = "NAME", description = "List only this trigger's subjects.")
    private @Nullable String trigger;

    @Option(
            names = "--search",
            paramLabel = "TEXT",
            description = "List only the subjects with this in their name or a table's.")
    private @Nullable String search;

    @Option(names = "--limit", paramLabel = "N", description = "The most subjects to list. Default: ${DEFAULT-VALUE}.")
    private int limit = 20;

    @Option(names = "--check", description = "Exit with 1 if there is a problem.")
    private boolean check;

    @Override
    boolean succeeded(Answer answer) {
        return !check || answer.status().severity() != Severity.PROBLEM;
    }

    @Override
    Answer ask(DaemonClient daemon) {
        requirePositive(limit);
        Status status = daemon.ask("status").as(Status.class);
        // A subject that changes state between two pages can be on both.
        Map<String, SubjectPage.Row> rows = new LinkedHashMap<>();
        int total = limit;
        for (int offset = 0; offset < Math.min(limit, total); offset += Paging.MOST) {
            SubjectPage page = daemon.ask("subjects")
                    .with("state", state)
                    .with("condition", condition)
                    .with("trigger", trigger)
                    .with("search", search)
                    .with("offset", offset)
                    .with("limit", Math.min(limit - offset, Paging.MOST))
                    .as(SubjectPage.class);
            page.subjects().forEach(row -> rows.put(row.name(), row));
            total = page.total();
        }
        return new Answer(status, List.copyOf(rows.values()), total);
    }

    @Override
    void show(Answer answer, Screen screen) {
        Status status = answer.status();
        screen.warn(status.knowledge());
        boolean filtered = state != null || condition != null || trigger != null || search != null;
        if (!filtered) {
            headline(status, screen);
            problems(status, screen);
        }
        Listings.subjects(new SubjectPage(answer.subjects(), 0, answer.totalSubjects()), status.at(), screen);
        int more = answer.totalSubjects() - answer.subjects().size();
        if (more > 0) {
            screen.line("and " + more
                    + " more. Narrow with --state, --condition, --trigger or --search, or raise --limit.");
        }
        if (!filtered) {
            RunListing.jobs(status, screen);
            subscribers(status, screen);
            scopes(status, screen);
            screen.paragraph("To learn why, and what to do: landed why SUBJECT");
        } else if (answer.subjects().isEmpty()) {
            screen.paragraph("No subject matches.");
        }
    }

    private static void headline(Status status, Screen screen) {
        String verdict = switch (status.severity()) {
            case PROBLEM -> "something needs attention (marked !)";
            case HELD -> "nothing is wrong, but something is held on purpose";
            case OK -> "all is well";
        };
        screen.paragraph("Landed on " + status.account() + ": " + verdict + ".");
        screen.line("Leader: " + requireNonNullElse(status.knowledge().leader(), "none"));
        screen.line("Subjects: " + Status.Count.inWords(status.conditions()));
        for (Status.TriggerStatus trigger : status.triggers()) {
            if (trigger.pause() != null) {
                screen.line("Trigger " + trigger.name() + " is " + Listings.paused(trigger.pause(), status.at()) + ".");
            }
        }
    }

    private static void problems(Status status, Screen screen) {
        for (ProblemReport problem :
                status.problems().stream().limit(PROBLEMS_SHOWN).toList()) {
            screen.paragraph("! " + problem.headline() + ", since " + Listings.when(problem.since(), status.at())
                    + (problem.count() == 1 ? "" : ", and " + (problem.count() - 1) + " more like it") + ":");
            Stream.of(
                            problem.message(),
                            problem.cause() == null ? "" : problem.cause().sentences(),
                            "Next: " + problem.nextStep())
                    .flatMap(String::lines)
                    .forEach(line -> screen.line("    " + line));
        }
        if (status.problems().size() > PROBLEMS_SHOWN) {
            screen.paragraph("There are more problems. landed status --json lists them.");
        }
    }

    private static void subscribers(Status status, Screen screen) {
        screen.table(
                List.of("SUBSCRIBER", "TO", "PENDING", "OLDEST", "PARKED", "STATE"),
                status.subscribers().stream()
                        .map(subscriber -> List.of(
                                Listings.mark(subscriber.severity()) + subscriber.name(),
                                subscriber.destination(),
                                Long.toString(subscriber.pending()),
                                subscriber.oldestPending() == null
                                        ? "-"
                                        : Listings.ago(subscriber.oldestPending(), status.at()),
                                Long.toString(subscriber.parked()),
                                subscriber.pause() != null
                                        ? Listings.paused(subscriber.pause(), status.at())
                                        : subscriber.fault() == null ? "receiving" : "failing"))
                        .toList());
        status.subscribers().stream()
                .filter(subscriber -> subscriber.severity() == Severity.PROBLEM)
                .forEach(subscriber -> screen.line("To list what " + subscriber.name()
                        + " lacks: landed events --missed-by " + subscriber.name()));
    }

    private static void scopes(Status status, Screen screen) {
        screen.table(
                List.of("SCOPE", "LAST READ", "TABLES", "CADENCE"),
                status.scopes().stream()
                        .map(scope -> List.of(
                                (scope.fault() != null || scope.overdue() ? "! " : "") + scope.name(),
                                Listings.ago(scope.readAt(), status.at()),
                                Integer.toString(scope.tables()),
                                scope.cadence()))
                        .toList());
    }
}
