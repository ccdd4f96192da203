package dev.landed.cli;

import dev.landed.explain.EventReport;
import dev.landed.explain.Explanation;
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

    @Override
    EventReport ask(DaemonClient daemon) {
        EventReport event = daemon.act("rerun", new Rerun(id, to), EventReport.class);
        warnIfHeld(daemon, event.subject());
        return event;
    }

    @Override
    void show(EventReport event, Screen screen) {
        screen.line("Made " + event.id() + " for " + event.subject() + ".");
        Listings.deliveries(event, screen);
        RunListing.runs(event, event.time(), screen);
    }

    private void warnIfHeld(DaemonClient daemon, String subject) {
        Explanation why;
        try {
            why = daemon.ask("why").with("name", subject).as(Explanation.class);
        } catch (ClientFailure e) {
            // The rerun has been made, also if its trigger has since been removed, and must not look as if it failed.
            return;
        }
        if (why.state() != null && why.state().doubtsTheData()) {
            errors().line("Warning: " + why.message()
                    + " A job that does not read at the event's as_of gets those rows.");
        }
    }
}
