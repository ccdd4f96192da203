package dev.landed.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.landed.base.Paging;
import dev.landed.base.text.Phrases;
import dev.landed.base.text.Words;
import dev.landed.explain.EventPage;
import dev.landed.explain.EventReport;
import dev.landed.web.RequestChecks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "events", description = "List stored events and their deliveries, newest first, or follow new ones.")
final class EventsCommand extends ClientCommand<EventPage> {
    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "A trigger, a subject, or a table for its health events. Default: all.")
    private @Nullable String name;

    @Option(names = "--id", paramLabel = "ID", description = "Show one event in full, with its delivery attempts.")
    private @Nullable String id;

    @Option(
            names = "--missed-by",
            paramLabel = "SUBSCRIBER",
            description = "List only the events that are pending or parked for this subscriber.")
    private @Nullable String missedBy;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "The most events to list. Default: 20, and no end with --follow.")
    private @Nullable Integer most;

    @Option(
            names = {"-f", "--follow"},
            description = "Print new events as they are made, one per line.")
    private boolean follow;

    @Option(
            names = "--after",
            paramLabel = "POSITION",
            description = "With --follow, begin after this position. 0 gives all stored events. Default: now.")
    private @Nullable String after;

    @Override
    int run(DaemonClient client, Screen screen, boolean asJson) throws InterruptedException {
        if (most != null) {
            requirePositive(most);
        }
        if (!follow) {
            if (after != null) {
                throw ClientFailure.usage("--after needs --follow.");
            }
            return super.run(client, screen, asJson);
        }
        if (id != null || missedBy != null) {
            throw ClientFailure.usage("--follow cannot be used with --id or --missed-by.");
        }
        new EventFollower(client, name, asJson, screen, errors())
                .follow(requireNonNullElse(after, "now"), most == null ? Long.MAX_VALUE : most);
        return ExitCode.OK;
    }

    @Override
    EventPage ask(DaemonClient daemon) {
        int limit = requireNonNullElse(most, 20);
        if (Stream.of(name, id, missedBy).filter(Objects::nonNull).count() > 1) {
            throw ClientFailure.usage("Give only one of a name, --id and --missed-by.");
        }
        if (id != null) {
            return new EventPage(
                    Instant.now(),
                    List.of(daemon.ask("events")
                            .about(RequestChecks.eventId(id))
                            .as(EventReport.class)),
                    null);
        }
        List<EventReport> events = new ArrayList<>();
        for (Long before = null; ; ) {
            EventPage page = daemon.ask("events")
                    .with("name", name)
                    .with("missed_by", missedBy)
                    .with("before", before)
                    .with("limit", Math.min(limit - events.size(), Paging.MOST))
                    .as(EventPage.class);
            events.addAll(page.events());
            before = page.next();
            if (before == null || events.size() >= limit) {
                return new EventPage(page.at(), events, before);
            }
        }
    }

    @Override
    void show(EventPage page, Screen screen) {
        if (page.events().isEmpty() && missedBy != null) {
            screen.line("No event is pending or parked for " + missedBy + ".");
        } else if (page.events().isEmpty()) {
            screen.line("No events are stored"
                    + (name == null ? "." : " for " + name + ". landed why says what it is waiting for."));
        } else if (id != null) {
            showInFull(page.events().get(0), page.at(), screen);
        } else {
            screen.table(
                    List.of("TIME", "ID", "SUBJECT", "WHAT", "DELIVERIES"),
                    page.events().stream()
                            .map(event -> List.of(
                                    Phrases.time(event.time()),
                                    event.id(),
                                    event.subject(),
                                    event.what(),
                                    deliveries(event)))
                            .toList());
        }
        if (page.next() != null) {
            screen.line("There are older ones. Raise --limit to see them.");
        }
    }

    private static void showInFull(EventReport event, Instant now, Screen screen) {
        screen.json(event.cloudEvent());
        screen.paragraph("Deliveries:");
        Listings.deliveries(event, screen);
        RunListing.runs(event, now, screen);
        screen.table(
                List.of("ATTEMPT AT", "SUBSCRIBER", "RESULT"),
                event.deliveries().stream()
                        .flatMap(delivery -> delivery.recentAttempts().stream()
                                .map(attempt ->
                                        List.of(Phrases.time(attempt.at()), delivery.subscriber(), attempt.detail())))
                        .toList());
    }

    private static String deliveries(EventReport event) {
        Stream<String> deliveries = event.deliveries().stream()
                .map(delivery -> Listings.mark(delivery.severity()) + delivery.subscriber() + " "
                        + Words.of(delivery.status()) + (delivery.byHand() ? " (by hand)" : ""));
        Stream<String> runs = event.runs().stream()
                .map(run -> Listings.mark(run.severity()) + "job " + run.job() + " " + Words.of(run.state()));
        String all = Stream.concat(deliveries, runs).collect(joining(", "));
        return all.isEmpty() ? "none" : all;
    }
}
