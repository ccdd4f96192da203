package dev.landed.cli;

import dev.landed.api.ActionRoutes.Rerun;
import dev.landed.operator.EventReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "rerun", description = "Run a job again: make a new event, with a new id, from an old one.")
final class RerunCommand extends ClientCommand<EventReport> {
    @Parameters(paramLabel = "ID", description = "The old event.")
    private String id = "";

    @Override
    EventReport ask(DaemonClient daemon) {
        return daemon.act("rerun", new Rerun(id), EventReport.class);
    }

    @Override
    void show(EventReport event, Screen screen) {
        screen.line("Made " + event.id() + " for " + event.subject() + ".");
        Listings.deliveries(event, screen);
    }
}
