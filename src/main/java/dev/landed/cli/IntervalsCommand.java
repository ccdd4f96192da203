package dev.landed.cli;

import static java.util.stream.Collectors.joining;

import dev.landed.base.text.Words;
import dev.landed.event.LandedInterval;
import dev.landed.explain.IntervalPage;
import dev.landed.job.JobIntervals;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "intervals", description = "List a subject's intervals, and what each job has done of them.")
final class IntervalsCommand extends ClientCommand<IntervalPage> {
    @Parameters(paramLabel = "NAME", description = "A trigger with a cutoff, or one of its subjects.")
    private String name = "";

    @Option(names = "--job", paramLabel = "JOB", description = "Only this job.")
    private @Nullable String job;

    @Mixin
    private RangeOptions range = new RangeOptions();

    @Override
    IntervalPage ask(DaemonClient daemon) {
        return daemon.ask("intervals")
                .with("name", name)
                .with("job", job)
                .with("from", range.from())
                .with("through", range.through())
                .as(IntervalPage.class);
    }

    @Override
    void show(IntervalPage page, Screen screen) {
        if (page.intervals().isEmpty()) {
            screen.line("No interval of " + page.subject() + " is on record"
                    + (range.from == null && range.through == null ? " yet." : " in that range."));
        }
        screen.table(
                Stream.of(Stream.of("INTERVAL (" + page.timezone() + ")"), page.jobs().stream(), Stream.of("NOTE"))
                        .flatMap(cells -> cells)
                        .toList(),
                page.intervals().stream()
                        .map(row -> Stream.of(
                                        Stream.of(row.day()),
                                        page.jobs().stream()
                                                .map(one -> cell(row.jobs().get(one))),
                                        Stream.of(note(row)))
                                .flatMap(cells -> cells)
                                .toList())
                        .toList());
        if (page.earlier() && range.from == null) {
            screen.line("There are earlier ones. Choose them with --from.");
        }
    }

    private static String cell(IntervalPage.@Nullable Work work) {
        return work == null
                ? "-"
                : (work.state() == JobIntervals.State.FAILED ? "! " : "")
                        + Words.of(work.state())
                        + (work.late() ? ", late" : "");
    }

    private static String note(IntervalPage.Row row) {
        return Stream.of(
                        row.unchanged() ? "unchanged" : row.event() == null ? "no event" : "",
                        row.late() && row.jobs().values().stream().noneMatch(IntervalPage.Work::late) ? "late" : "",
                        row.checksSkipped() ? "checks skipped" : "",
                        row.restated() ? LandedInterval.restatedInWords(row.previousRows(), row.rows()) : "")
                .filter(words -> !words.isEmpty())
                .collect(joining(", "));
    }
}
