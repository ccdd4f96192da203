package dev.landed.cli;

import dev.landed.explain.EventReport;
import dev.landed.web.ActionRoutes.Rerun;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rerun",
        description = "Copy an old event under a new id, so that its jobs and subscribers get it again.")
final class RerunCommand extends ClientCommand<EventReport> {
    @Parameters(paramLabel = "ID", description = "The old event.")
    private String id = "";

    @Option(
            names = "--to",
            split = ",",
            paramLabel = "NAME",
            description = "Send it only to these subscribers and jobs. Default: all that follow its trigger.")
    private @Nullable List<String> to;

    @Option(
            names = "--force",
            description = "Rerun it even though a newer run has succeeded, its trigger is paused or its data is held.")
    private boolean force;

    @Override
    EventReport ask(DaemonClient daemon) {
        return daemon.act("rerun", new Rerun(id, to, force), EventReport.class);
    }

    @Override
    void show(EventReport event, Screen screen) {
        screen.line("Made " + event.id() + " for " + event.subject() + ".");
        Listings.deliveries(event, screen);
        RunListing.runs(event, event.time(), screen);
    }
}
