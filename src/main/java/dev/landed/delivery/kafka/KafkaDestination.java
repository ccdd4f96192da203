package dev.landed.delivery.kafka;

import static dev.landed.base.yaml.Scalars.require;
import static java.util.Objects.requireNonNull;

import dev.landed.base.yaml.Alternative;
import dev.landed.base.yaml.Key;
import dev.landed.base.yaml.Keys;
import dev.landed.base.yaml.ValueTypes;
import dev.landed.delivery.Connections;
import dev.landed.delivery.Destination;
import dev.landed.delivery.Reach;
import dev.landed.delivery.Transport;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One topic. Each event is a record that is keyed by its subject, and every in-sync replica must acknowledge it. */
public record KafkaDestination(String topic) implements Destination {
    private static final Keys KEYS = new Keys("kafka");
    private static final Key<Optional<String>> TOPIC = KEYS.required(
            "topic", ValueTypes.text(KafkaDestination::topicName), "A topic that exists. Landed never creates one");

    public static final Alternative<Destination> KIND = new Alternative<>(
            "kafka",
            KEYS.type().map(section -> new KafkaDestination(section.get(TOPIC).orElse(""))),
            "Sends each event to a Kafka topic");

    @Override
    public String describe() {
        return "Kafka topic " + topic;
    }

    @Override
    public CompletableFuture<Reach> check(Connections connections) {
        return connections
                .kafka()
                .examine(topic)
                .thenApply(
                        found -> Reach.of(found.problem(), "is within reach.").upTo(found.largestRecord()));
    }

    @Override
    public Transport open(Connections connections) {
        return connections
                .kafka()
                .writer(topic, requireNonNull(connections.channels(), "Only the daemon sends to Kafka"));
    }

    private static String topicName(String topic) {
        require(
                topic.matches("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}"),
                "'" + topic + "' is not a topic name. Kafka allows up to 249 letters, digits, dots, _ and -");
        return topic;
    }
}
