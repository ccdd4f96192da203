package dev.landed.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The demo's topic, and a consumer that reads it from the start. */
final class Topic implements AutoCloseable {
    static final String NAME = "refresh-landed";
    private static final List<TopicPartition> PARTITIONS = List.of(new TopicPartition(NAME, 0));
    private static final ObjectMapper JSON = new ObjectMapper();

    private final KafkaConsumer<byte[], byte[]> consumer;

    Topic(Broker broker) {
        broker.createTopic(NAME);
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker.bootstrapServers(),
                "auto.offset.reset",
                "earliest",
                "enable.metrics.push",
                false,
                "fetch.max.wait.ms",
                100);
        consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.assign(PARTITIONS);
    }

    /** The events that are new since the last call, waiting at most that long for the first. */
    List<JsonNode> poll(Duration limit) {
        List<JsonNode> events = new ArrayList<>();
        try {
            for (var record : consumer.poll(limit)) {
                events.add(JSON.readTree(record.value()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("a record on the topic is not JSON", e);
        }
        return events;
    }

    /** How many records the broker holds. */
    long size() {
        return consumer.endOffsets(PARTITIONS).values().iterator().next();
    }

    @Override
    public void close() {
        consumer.close();
    }
}
