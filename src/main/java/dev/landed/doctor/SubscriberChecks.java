package dev.landed.doctor;

import dev.landed.config.Config;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Reach;
import dev.landed.delivery.Subscriber;
import dev.landed.trigger.Trigger;
import java.io.OutputStream;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Reaches every subscriber, all at once, with the daemon's own clients, and sends none of them anything. */
final class SubscriberChecks {
    private static final String NAME = "subscriber";

    /** An event's bytes besides its labels and tables, and a table's besides its name, rounded up. */
    private static final int ENVELOPE_BYTES = 600;

    private static final int TABLE_BYTES = 210;

    private SubscriberChecks() {}

    static List<Check> of(Config config, InstantSource clock) {
        try (Connections connections = new Connections(config.kafka(), OutputStream.nullOutputStream(), clock)) {
            List<CompletableFuture<List<Check>>> checks = config.subscribers().stream()
                    .map(subscriber -> subscriber
                            .destination()
                            .check(connections)
                            .thenApply(reach -> checks(config, subscriber, reach)))
                    .toList();
            return checks.stream().flatMap(some -> some.join().stream()).toList();
        }
    }

    private static List<Check> checks(Config config, Subscriber subscriber, Reach reach) {
        String who = subscriber.name() + " (" + subscriber.destination().describe() + ")";
        Check reached = reach.reached()
                ? Check.ok(NAME, who + " " + reach.detail())
                : Check.failed(NAME, who + ": " + reach.detail());
        Stream<Check> tooLarge = config.triggers().stream()
                .filter(trigger -> eventBytes(trigger) > reach.largestEvent())
                .filter(trigger -> subscriber.wants(Subscriber.Kind.LANDED, List.of(trigger.name())))
                .map(trigger -> Check.warning(
                        NAME,
                        ("An event of %s takes about %d kB, and %s takes at most %d kB, so it would be parked."
                                        + " Split the trigger, use each, or raise kafka.max.request.size and the topic's max.message.bytes.")
                                .formatted(
                                        trigger.name(),
                                        eventBytes(trigger) / 1_000,
                                        who,
                                        reach.largestEvent() / 1_000)));
        return Stream.concat(Stream.of(reached), tooLarge).toList();
    }

    private static long eventBytes(Trigger trigger) {
        return ENVELOPE_BYTES
                + trigger.labels().toString().length()
                + trigger.inputs().stream()
                        .mapToLong(
                                input -> TABLE_BYTES + input.name().toString().length())
                        .sum();
    }
}
