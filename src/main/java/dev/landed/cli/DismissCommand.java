package dev.landed.cli;

import dev.landed.base.text.Words;
import dev.landed.web.ActionRoutes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "dismiss", description = "Give up work that is owed, or a table that was dropped, on the record.")
final class DismissCommand extends ClientCommand<ActionRoutes.DismissalResult> {
    @Parameters(paramLabel = "NAME", description = "A subject, a trigger, a job, a subscriber or a table.")
    private String name = "";

    @Option(names = "--job", paramLabel = "JOB", description = "Only this job's work.")
    private @Nullable String job;

    @Mixin
    private RangeOptions range = new RangeOptions();

    @Option(names = "--reason", paramLabel = "TEXT", required = true, description = "Why, for whoever asks later.")
    private String reason = "";

    @Override
    ActionRoutes.DismissalResult ask(DaemonClient daemon) {
        return daemon.act(
                "dismiss",
                new ActionRoutes.Dismissal(name, job, range.from(), range.through(), reason),
                ActionRoutes.DismissalResult.class);
    }

    @Override
    void show(ActionRoutes.DismissalResult result, Screen screen) {
        screen.line("Dismissed "
                + Words.count(result.dismissed(), range.from == null && range.through == null ? "problem" : "interval")
                + " of " + result.name() + ". Its timeline has the reason.");
    }
}
