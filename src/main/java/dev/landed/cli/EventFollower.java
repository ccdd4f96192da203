package dev.landed.cli;

import static java.util.Objects.requireNonNull;

import dev.landed.base.Paging;
import dev.landed.base.text.Phrases;
import dev.landed.explain.EventPage;
import dev.landed.explain.EventReport;
import dev.landed.explain.WaitingRequests;
import dev.landed.web.Json;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** {@code landed events --follow}: prints one line for each event as it is made, and gaps and outages as errors. */
record EventFollower(DaemonClient daemon, @Nullable String name, boolean json, Screen screen, Screen errors) {
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(1);

    /** Ends after {@code most} events, or when no one reads them any more. */
    void follow(String after, long most) throws InterruptedException {
        // A wrong address fails here, at once. A daemon that has answered is waited for if it restarts.
        EventPage page = ask(after, null, most, Duration.ZERO);
        errors.line("Following events. Press Ctrl-C to stop.");
        for (long left = most; ; page = askUntilAnswered(page, left)) {
            print(page);
            left -= page.events().size();
            if (left == 0 || screen.closed()) {
                return;
            }
        }
    }

    private EventPage askUntilAnswered(EventPage last, long left) throws InterruptedException {
        for (boolean troubled = false; ; troubled = true) {
            try {
                String after = requireNonNull(last.next()).toString();
                EventPage page =
                        ask(after, last.nextTime(), left, troubled ? Duration.ZERO : WaitingRequests.LONGEST_WAIT);
                if (troubled) {
                    errors.line("The daemon answers again.");
                }
                return page;
            } catch (ClientFailure e) {
                if (!e.temporary()) {
                    throw e;
                }
                if (!troubled) {
                    errors.line("Still following, from position " + last.next() + ". " + e.getMessage());
                }
                Thread.sleep(BETWEEN_TRIES.toMillis());
            }
        }
    }

    private EventPage ask(String after, @Nullable Instant afterTime, long left, Duration wait) {
        return daemon.ask("events")
                .with("name", name)
                .with("after", after)
                .with("after_time", afterTime)
                .with("limit", Math.min(left, Paging.MOST))
                .with("wait", wait.toSeconds())
                .within(wait.plus(DaemonClient.QUESTION_TIMEOUT))
                .as(EventPage.class);
    }

    private void print(EventPage page) {
        if (page.gap() != null) {
            errors.line(
                    switch (page.gap()) {
                        case RETENTION ->
                            "!! GAP: Some events have been removed, as store.retention or store.max-size asks.";
                        case RESTORED ->
                            "!! GAP: The store was restored or replaced. Some events may be lost, and some may come again.";
                    });
        }
        for (EventReport event : page.events()) {
            screen.line(
                    json
                            ? Json.write(event)
                            : String.join(
                                    "  ",
                                    Long.toString(event.position()),
                                    Phrases.time(event.time()),
                                    event.id(),
                                    event.subject(),
                                    event.what()));
        }
    }
}
