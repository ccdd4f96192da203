package dev.landed.demo;

import static dev.landed.simulator.SimulatorJson.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** One of the demo's topics, and a consumer that reads it from the start. */
final class Topic implements AutoCloseable {
    static final String EVENTS = "refresh-landed";
    static final String ALERTS = "alerts";

    private final List<TopicPartition> partitions;
    private final KafkaConsumer<byte[], byte[]> consumer;

    Topic(Broker broker, String name) {
        broker.createTopic(name);
        partitions = List.of(new TopicPartition(name, 0));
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
        consumer.assign(partitions);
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

    /** The next event that passes the test. */
    JsonNode await(String what, Predicate<JsonNode> test) throws InterruptedException {
        return Await.await(
                what, () -> poll(Duration.ofMillis(200)).stream().filter(test).findFirst());
    }

    /** How many records the broker holds. */
    long size() {
        return consumer.endOffsets(partitions).values().iterator().next();
    }

    @Override
    public void close() {
        consumer.close();
    }
}
