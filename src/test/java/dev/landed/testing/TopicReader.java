package dev.landed.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.landed.demo.TestBroker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads every partition of a Kafka topic from its beginning, without a consumer group. */
public final class TopicReader implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(1);
    // Held here because the JDK forgets the level of a logger that nothing refers to.
    private static final java.util.logging.Logger CLIENT_LOG = java.util.logging.Logger.getLogger("org.apache.kafka");

    static {
        CLIENT_LOG.setLevel(java.util.logging.Level.SEVERE);
    }

    private final KafkaConsumer<String, byte[]> consumer;
    private final String topic;
    private final List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();

    public TopicReader(TestBroker broker, String topic) {
        this.topic = topic;
        this.consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers", broker.bootstrapServers(),
                        "auto.offset.reset", "earliest",
                        "allow.auto.create.topics", "false",
                        "fetch.max.wait.ms", "50",
                        "max.poll.records", "10000"),
                new StringDeserializer(),
                new ByteArrayDeserializer());
    }

    /** All that the topic holds now, in order within each partition. The broker must be up. */
    public synchronized List<ConsumerRecord<String, byte[]>> records() {
        if (consumer.assignment().isEmpty()) {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
        }
        Instant deadline = Instant.now().plus(LIMIT);
        consumer.endOffsets(consumer.assignment()).forEach((partition, end) -> {
            while (consumer.position(partition) < end) {
                assertThat(Instant.now()).as("the time to read %s", partition).isBefore(deadline);
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
        });
        return List.copyOf(records);
    }

    /** The values of {@link #records()}. */
    public List<String> bodies() {
        return records().stream()
                .map(record -> new String(record.value(), UTF_8))
                .toList();
    }

    public List<ConsumerRecord<String, byte[]>> awaitRecords(int atLeast) {
        await(atLeast + " records in " + topic)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(50))
                .atMost(LIMIT)
                .until(() -> records().size(), size -> size >= atLeast);
        return records();
    }

    @Override
    public synchronized void close() {
        consumer.close();
    }
}
