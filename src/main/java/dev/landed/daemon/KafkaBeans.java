package dev.landed.daemon;

import dev.landed.delivery.kafka.KafkaChannels;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import io.smallrye.reactive.messaging.kafka.KafkaConnector;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Map;
import org.eclipse.microprofile.reactive.messaging.spi.Connector;

/** Joins Landed to the Kafka connector of SmallRye Reactive Messaging. */
@Singleton
final class KafkaBeans {
    @Produces
    @Singleton
    KafkaChannels channels(
            @Connector(KafkaConnector.CONNECTOR_NAME) KafkaConnector connector,
            KafkaClientService clients,
            KafkaChannels.ProducerSettings settings) {
        return new KafkaChannels(connector, clients, settings);
    }

    @Produces
    @Singleton
    KafkaChannels.ProducerSettings producerSettings() {
        return new KafkaChannels.ProducerSettings();
    }

    /** Replaces the map that Quarkus fills from every setting whose name begins with "kafka". */
    @Produces
    @Singleton
    @Identifier("default-kafka-broker")
    Map<String, Object> noDefaults() {
        return Map.of();
    }
}
