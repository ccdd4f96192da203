package dev.landed.doctor;

import dev.landed.base.text.Phrases;
import dev.landed.config.Config;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Subscriber;
import dev.landed.delivery.Transport;
import dev.landed.event.CloudEvents;
import dev.landed.event.Event;
import dev.landed.event.GroupData;
import dev.landed.problem.ProblemOutcome;
import java.io.OutputStream;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Sends Slack and PagerDuty a test alert and its recovery. A connection alone cannot show that a URL or a key is right. */
public final class TestAlerts {
    private static final String NAME = "test alert";
    private static final String HEADLINE = "This is a test alert from landed doctor. Nothing is wrong";

    private TestAlerts() {}

    /** The diagnosis, with a check for each such subscriber. */
    public static Diagnosis addedTo(Diagnosis diagnosis, Config config, InstantSource clock) {
        List<Check> checks = new ArrayList<>(diagnosis.checks());
        try (Connections connections = new Connections(config.kafka(), OutputStream.nullOutputStream(), clock)) {
            config.subscribers().stream()
                    .filter(subscriber -> subscriber.destination().groupsAlerts())
                    .forEach(subscriber -> checks.add(test(subscriber, config, connections)));
        }
        if (checks.size() == diagnosis.checks().size()) {
            checks.add(Check.warning(NAME, "None was sent, since no subscriber is slack or pagerduty."));
        }
        return new Diagnosis(checks, diagnosis.forecast());
    }

    private static Check test(Subscriber subscriber, Config config, Connections connections) {
        Instant now = connections.clock().instant();
        CloudEvents events = new CloudEvents(config.snowflake().account());
        String key = "landed-test-" + now.toEpochMilli();
        Event alert =
                events.group(Event.GROUP_OPENED, GroupData.brief(subscriber.name(), key, now, HEADLINE, null), 1, now);
        Event recovery = events.group(
                Event.GROUP_CLOSED,
                GroupData.brief(subscriber.name(), key, now, "The test is over", ProblemOutcome.RECOVERED),
                2,
                now);
        Destination destination = subscriber.destination();
        String who = subscriber.name() + " (" + destination.describe() + ")";
        try (Transport transport = destination.open(connections)) {
            Outcome first = transport.send(alert).join();
            if (!(first instanceof Outcome.Delivered)) {
                return Check.failed(NAME, who + " did not take it. " + Phrases.sentence(first.detail()));
            }
            Executor later =
                    CompletableFuture.delayedExecutor(destination.spacing().toMillis(), TimeUnit.MILLISECONDS);
            Outcome second = CompletableFuture.completedFuture(recovery)
                    .thenComposeAsync(transport::send, later)
                    .join();
            return second instanceof Outcome.Delivered
                    ? Check.ok(NAME, who + " took it, and its recovery.")
                    : Check.failed(
                            NAME,
                            who + " took it but not its recovery, so close it by hand. "
                                    + Phrases.sentence(second.detail()));
        }
    }
}
