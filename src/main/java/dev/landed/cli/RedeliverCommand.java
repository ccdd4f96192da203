package dev.landed.cli;

import dev.landed.base.text.Words;
import dev.landed.web.ActionRoutes.Redelivery;
import dev.landed.web.ActionRoutes.RedeliveryResult;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "redeliver", description = "Send stored events again, with the same ids.")
final class RedeliverCommand extends ClientCommand<RedeliveryResult> {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "The id of one event to send.")
    private @Nullable String id;

    @Option(names = "--to", required = true, paramLabel = "SUBSCRIBER", description = "The subscriber to send them to.")
    private String to = "";

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Send the events since a time (2026-05-07T10:00:00Z), or since this long ago (2h).")
    private @Nullable String since;

    @Option(names = "--parked", description = "Send the events that Landed gave up delivering (the parked ones).")
    private boolean parked;

    @Option(names = "--latest", description = "Send the newest event of each subject that the subscriber follows.")
    private boolean latest;

    @Option(names = "--trigger", paramLabel = "NAME", description = "Choose only among this trigger's events.")
    private @Nullable String trigger;

    @Override
    RedeliveryResult ask(DaemonClient daemon) {
        if (Stream.of(id != null, since != null, parked, latest)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw ClientFailure.usage("Choose the events with exactly one of ID, --since, --parked and --latest.");
        }
        String from = since == null ? null : time("--since", since).toString();
        return daemon.act("redeliver", new Redelivery(to, id, from, parked, latest, trigger), RedeliveryResult.class);
    }

    @Override
    void show(RedeliveryResult result, Screen screen) {
        if (result.queued() == 0) {
            screen.line("No stored event matches, so nothing was queued for " + result.to() + ".");
            return;
        }
        screen.line("Queued " + Words.count(result.queued(), "event") + " for " + result.to() + ".");
        if (id == null || id.startsWith("r-")) {
            screen.line("A consumer skips an id that it has already handled. To run its job again: landed rerun ID");
        }
    }
}
