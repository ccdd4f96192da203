package dev.landed.cli;

import static java.util.Objects.requireNonNullElse;

import dev.landed.base.Paging;
import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.job.RunPage;
import dev.landed.job.RunReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List jobs' runs, newest first.")
final class RunsCommand extends ClientCommand<RunPage> {
    private static final int LONGEST_DETAIL = 100;

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "A trigger or a subject. Default: all.")
    private @Nullable String name;

    @Option(names = "--job", paramLabel = "JOB", description = "List only this job's runs.")
    private @Nullable String job;

    @Option(
            names = "--event",
            paramLabel = "ID",
            description = "Show the runs for this event in full, with their links and attempts.")
    private @Nullable String event;

    @Option(names = "--state", paramLabel = "STATE", description = "List only the runs in this state, such as failed.")
    private @Nullable String state;

    @Option(names = "--limit", paramLabel = "N", description = "The most runs to list. Default: ${DEFAULT-VALUE}.")
    private int limit = 20;

    @Override
    RunPage ask(DaemonClient daemon) {
        requirePositive(limit);
        List<RunReport> runs = new ArrayList<>();
        for (Long before = null; ; ) {
            RunPage page = daemon.ask("runs")
                    .with("name", name)
                    .with("job", job)
                    .with("event", event)
                    .with("state", state)
                    .with("before", before)
                    .with("limit", Math.min(limit - runs.size(), Paging.MOST))
                    .as(RunPage.class);
            runs.addAll(page.runs());
            before = page.next();
            if (before == null || runs.size() >= limit) {
                return new RunPage(page.at(), runs, before);
            }
        }
    }

    @Override
    void show(RunPage page, Screen screen) {
        if (page.runs().isEmpty()) {
            screen.line("No run matches. landed why says what a job is waiting for.");
        } else if (event != null) {
            page.runs().forEach(run -> RunListing.run(run.job() + " for " + run.subject(), run, page.at(), screen));
        } else {
            screen.table(
                    List.of("JOB", "SUBJECT", "EVENT", "STATE", "SINCE", "ATTEMPT", "DETAIL"),
                    page.runs().stream().map(run -> row(run, page.at())).toList());
            screen.paragraph("For a run's link and its earlier attempts: landed runs --event ID");
        }
        if (page.next() != null) {
            screen.line("There are older ones. Raise --limit to see them.");
        }
    }

    private static List<String> row(RunReport run, Instant now) {
        return List.of(
                Listings.mark(run.severity()) + run.job(),
                run.subject() + (run.day() == null ? "" : " (" + run.day() + ")"),
                run.event(),
                Words.of(run.state()),
                Listings.ago(run.since(), now),
                Integer.toString(run.attempt()),
                Phrases.oneLine(requireNonNullElse(run.message(), ""), LONGEST_DETAIL));
    }
}
