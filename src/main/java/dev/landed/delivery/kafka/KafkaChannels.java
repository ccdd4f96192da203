package dev.landed.delivery.kafka;

import static java.util.Objects.requireNonNull;

import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.reactive.messaging.ClientCustomizer;
import io.smallrye.reactive.messaging.connector.OutboundConnector;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.eclipse.microprofile.config.Config;

/**
 * Opens channels of SmallRye Reactive Messaging while the daemon runs. An emitter that is declared in the code would not
 * serve: all topics would share its thread, and its producer could not be rebuilt for a renewed certificate.
 */
public final class KafkaChannels {
    private final OutboundConnector connector;
    private final KafkaClientService clients;
    private final ProducerSettings producerSettings;
    private final AtomicInteger opened = new AtomicInteger();

    /**
     * Gives each channel's producer exactly our settings. They go past the channel's configuration, which would turn a
     * password such as 007 into 7, and nothing that the connector has collected from elsewhere is kept.
     */
    public static final class ProducerSettings implements ClientCustomizer<Map<String, Object>> {
        private final Map<String, Map<String, Object>> byChannel = new ConcurrentHashMap<>();

        @Override
        public Map<String, Object> customize(String channel, Config channelConfig, Map<String, Object> collected) {
            return requireNonNull(byChannel.remove(channel));
        }
    }

    /** @param producerSettings the customizer that the connector uses */
    public KafkaChannels(OutboundConnector connector, KafkaClientService clients, ProducerSettings producerSettings) {
        this.connector = connector;
        this.clients = clients;
        this.producerSettings = producerSettings;
    }

    /** The connector never forgets a channel, so each gets a name of its own. It connects at its first event. */
    TopicChannel open(String topic, ClientSettings settings) {
        String name = "landed-" + opened.incrementAndGet();
        Map<String, String> channel = Map.of(
                "channel-name", name,
                "topic", topic,
                "value.serializer", ByteArraySerializer.class.getName(),
                "lazy-client", "true",
                // The outbox sends again, and limits what is in flight. The producer's own retries stay on.
                "retries", "0",
                "max-inflight-messages", "0",
                // The payload is a whole CloudEvent already, and an outage of Kafka must fail no probe.
                "cloud-events", "false",
                "tracing-enabled", "false",
                "health-enabled", "false");
        settings.allowOauthSources();
        producerSettings.byChannel.put(name, settings.forProducer(topic));
        var sink = connector.getSubscriber(new SmallRyeConfigBuilder()
                .withSources(new PropertiesConfigSource(channel, name, 100))
                .build());
        return new TopicChannel(topic, settings, sink, clients.getProducer(name));
    }
}
