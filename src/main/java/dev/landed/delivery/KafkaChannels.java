package dev.landed.delivery;

import dev.landed.yaml.Secret;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.operators.multi.processors.UnicastProcessor;
import io.smallrye.reactive.messaging.connector.OutboundConnector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import org.eclipse.microprofile.reactive.messaging.Message;

/**
 * One SmallRye channel per topic, opened when the topic is first known to be there. A channel sends on one thread, so a
 * topic in trouble must not share it.
 */
public final class KafkaChannels {
    static final int MOST_IN_FLIGHT = 1_000;

    /** Shorter than Kafka's own, since the store does the waiting and batching, and an operator wants to see why. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "request.timeout.ms", "10000",
            "max.block.ms", "5000",
            "linger.ms", "0",
            "reconnect.backoff.max.ms", "1000");

    private static final int DELIVERY_MARGIN_MILLIS = 10_000;

    private final OutboundConnector connector;
    private final Map<String, String> producer;
    private final KafkaTopics topics;
    private final Map<String, UnicastProcessor<Message<?>>> open = new ConcurrentHashMap<>();

    /** The connector must give its producers the {@link #producerProperties} of the same settings. */
    public KafkaChannels(OutboundConnector connector, Map<String, Secret> settings) {
        this.connector = connector;
        producer = producerProperties(settings);
        topics = new KafkaTopics(settings);
    }

    /** The user's properties over our defaults. They bypass the channel's configuration, which turns 007 into 7. */
    public static Map<String, String> producerProperties(Map<String, Secret> settings) {
        Map<String, String> properties = new HashMap<>(DEFAULTS);
        settings.forEach((key, value) -> properties.put(key, value.reveal()));
        // Kafka refuses a delivery timeout below these two together.
        long least = Stream.of("request.timeout.ms", "linger.ms")
                .map(key -> properties.getOrDefault(key, ""))
                .filter(millis -> millis.matches("\\d{1,9}"))
                .mapToLong(Long::parseLong)
                .sum();
        properties.putIfAbsent("delivery.timeout.ms", Long.toString(least + DELIVERY_MARGIN_MILLIS));
        return properties;
    }

    public Transport transport(String topic) {
        return new KafkaTransport(
                topic,
                topics,
                message -> open.computeIfAbsent(topic, this::open).onNext(message));
    }

    @SuppressWarnings("unchecked") // The connector takes a message of any payload, and its signature cannot say so.
    private UnicastProcessor<Message<?>> open(String topic) {
        Map<String, String> channel = new HashMap<>();
        channel.put("channel-name", "landed-" + topic);
        channel.put("topic", topic);
        channel.put("client.id", "landed-" + topic);
        channel.put("acks", "all");
        channel.put("key.serializer", "org.apache.kafka.common.serialization.ByteArraySerializer");
        channel.put("value.serializer", "org.apache.kafka.common.serialization.ByteArraySerializer");
        channel.put("delivery.timeout.ms", producer.get("delivery.timeout.ms"));
        channel.put("max-inflight-messages", Integer.toString(MOST_IN_FLIGHT));
        channel.put("lazy-client", "true");
        channel.put("close-timeout", "500");
        // The body is a whole CloudEvent already, and an outage of Kafka must fail no probe.
        List.of("cloud-events", "tracing-enabled", "health-enabled").forEach(feature -> channel.put(feature, "false"));

        UnicastProcessor<Message<?>> messages = UnicastProcessor.create();
        messages.subscribe((Flow.Subscriber<Message<?>>) connector.getSubscriber(new SmallRyeConfigBuilder()
                .withSources(new PropertiesConfigSource(channel, topic, 100))
                .build()));
        return messages;
    }
}
