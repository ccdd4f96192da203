package dev.landed.delivery.kafka;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.TopicPartitionInfo;

/** How many partitions a topic has, and which of them are offline, having no leader. */
record Partitions(String topic, int count, List<Integer> offline) {

    static Partitions of(TopicDescription topic) {
        return new Partitions(
                topic.name(),
                topic.partitions().size(),
                topic.partitions().stream()
                        .filter(partition ->
                                partition.leader() == null || partition.leader().isEmpty())
                        .map(TopicPartitionInfo::partition)
                        .sorted()
                        .toList());
    }

    Optional<String> problem() {
        return offline.isEmpty() ? Optional.empty() : Optional.of(explain(offline));
    }

    /** Why a record with this key cannot be written, if Kafka's own partitioner would put it in an offline partition. */
    Optional<String> problemFor(byte[] key) {
        return offline.isEmpty()
                ? Optional.empty()
                : Optional.of(BuiltInPartitioner.partitionForKey(key, count))
                        .filter(offline::contains)
                        .map(partition -> explain(List.of(partition)));
    }

    private String explain(List<Integer> partitions) {
        return "Topic %s has no leader for %s %s. Bring back the broker that holds the data, and the backlog follows."
                .formatted(
                        topic,
                        partitions.size() == 1 ? "partition" : partitions.size() + " partitions, among them",
                        partitions.stream().limit(10).map(String::valueOf).collect(joining(", ")));
    }
}
