package dev.landed.destination;

import static dev.landed.yaml.Scalars.require;

import dev.landed.event.Event;
import dev.landed.kafka.TopicWriter;
import dev.landed.yaml.Alternative;
import dev.landed.yaml.Key;
import dev.landed.yaml.Keys;
import dev.landed.yaml.ValueTypes;
import java.time.Duration;
import java.util.Map;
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

    private static final int CONCURRENCY = 1_000;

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
        TopicWriter writer = connections.kafka().writer(topic);
        return new Transport() {
            @Override
            public CompletableFuture<Outcome> send(Event event) {
                return writer.write(event.subject(), event.bytes(), Map.of("content-type", Event.CONTENT_TYPE))
                        .thenApply(KafkaDestination::outcome);
            }

            @Override
            public int concurrency() {
                return CONCURRENCY;
            }

            @Override
            public Duration timeout() {
                return writer.timeout();
            }

            @Override
            public void close() {
                writer.close();
            }
        };
    }

    private static Outcome outcome(TopicWriter.Receipt receipt) {
        return switch (receipt.ending()) {
            case ACKNOWLEDGED -> new Outcome.Delivered(receipt.detail());
            case RECORD_REFUSED -> new Outcome.Unsendable(receipt.detail());
            case FAILED -> new Outcome.Unreachable(receipt.detail());
        };
    }

    private static String topicName(String topic) {
        require(
                topic.matches("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}"),
                "'" + topic + "' is not a topic name. Kafka allows up to 249 letters, digits, dots, _ and -");
        return topic;
    }
}
