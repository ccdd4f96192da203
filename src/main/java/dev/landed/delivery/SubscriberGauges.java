package dev.landed.delivery;

import dev.landed.base.metrics.Sample;
import dev.landed.problem.Snapshot;
import dev.landed.store.Pauses;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Each subscriber's backlog, and whether it is receiving. */
public final class SubscriberGauges {
    private SubscriberGauges() {}

    private record Row(String name, Queues.Backlog backlog) {}

    public static void report(Snapshot snapshot, DeliveryConfig config, Sample sample) {
        List<String> names = config.subscribers().stream().map(Subscriber::name).toList();
        sample.inUse("subscriber", names);
        List<Row> rows = names.stream()
                .map(name -> new Row(name, new Queues(snapshot.tx()).backlog(name)))
                .toList();

        Set<String> paused = snapshot.tx().pauses().of(Pauses.Kind.SUBSCRIBER).keySet();
        Function<Row, Tags> tags = row -> Tags.of("subscriber", row.name());
        sample.set(
                "landed.deliveries.pending",
                "Deliveries that wait",
                rows,
                tags,
                row -> row.backlog().pending());
        sample.set(
                "landed.deliveries.parked",
                "Deliveries that were given up on",
                rows,
                tags,
                row -> row.backlog().parked());
        sample.set(
                "landed.backlog.age.seconds",
                "How long the oldest pending delivery has waited",
                rows,
                tags,
                row -> sample.age(row.backlog().oldest()));
        sample.set(
                "landed.subscriber.up",
                "Whether a subscriber is receiving",
                rows,
                tags,
                row -> SubscriberProblems.outage(snapshot, row.name()).isPresent() ? 0 : 1);
        sample.set(
                "landed.subscriber.paused",
                "Whether a subscriber is paused",
                rows,
                tags,
                row -> paused.contains(row.name()) ? 1 : 0);
    }
}
