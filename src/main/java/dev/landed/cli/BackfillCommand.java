package dev.landed.cli;

import static java.util.Objects.requireNonNull;

import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.operator.BackfillRequests;
import dev.landed.problem.Advice;
import dev.landed.web.IntervalRoutes;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backfill", description = "Run past intervals on the present data.")
final class BackfillCommand extends ClientCommand<BackfillRequests.Plan> {
    @Parameters(paramLabel = "SUBJECT", description = "A trigger with a cutoff, or one of its subjects.")
    private String subject = "";

    @Mixin
    private RangeOptions range = new RangeOptions();

    @Option(
            names = "--to",
            split = ",",
            paramLabel = "NAME",
            description = "Only these jobs and subscribers. Default: all that follow the trigger.")
    private @Nullable List<String> to;

    @Option(names = "--missing", description = "Only the intervals that a job has not done, and is not about to.")
    private boolean missing;

    @Option(names = "--dry-run", description = "Say what would be run, and run nothing.")
    private boolean dryRun;

    @Override
    BackfillRequests.Plan ask(DaemonClient daemon) {
        String from = range.from();
        String through = range.through();
        if (from == null || through == null) {
            throw ClientFailure.usage("Give both --from and --through, as in --from 2026-03-01 --through 2026-03-31.");
        }
        return daemon.act(
                "backfill",
                new IntervalRoutes.Backfill(subject, from, through, to, missing, dryRun),
                BackfillRequests.Plan.class);
    }

    @Override
    void show(BackfillRequests.Plan plan, Screen screen) {
        if (plan.intervals() == 0) {
            screen.line("No interval of " + plan.subject() + " is missing in that range.");
            return;
        }
        screen.line((plan.dryRun() ? "This would run " : "Queued ") + Words.count(plan.intervals(), "interval") + " of "
                + plan.subject() + (plan.to().isEmpty() ? "" : " for " + Phrases.list(plan.to())) + ": " + plan.first()
                + (plan.intervals() == 1 ? "." : " through " + plan.last() + "."));
        if (!plan.dryRun()) {
            screen.line(
                    "They pass the gate and the checks, and wait behind live ones. To follow them: landed intervals "
                            + Advice.word(plan.subject()) + " --from " + Advice.word(requireNonNull(range.from)));
        }
    }
}
