package dev.landed.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.event.Event;
import io.smallrye.reactive.messaging.OutgoingMessageMetadata;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Sends events to one topic, keyed by subject, and waits for every in-sync replica. */
final class KafkaTransport implements Transport {
    private final String topic;
    private final KafkaTopics topics;
    private final Consumer<Message<?>> channel;

    /** Opening a channel takes a moment, which the dispatcher's thread must not spend. */
    private final ExecutorService sender = Executors.newSingleThreadExecutor();

    KafkaTransport(String topic, KafkaTopics topics, Consumer<Message<?>> channel) {
        this.topic = topic;
        this.topics = topics;
        this.channel = channel;
    }

    @Override
    public CompletableFuture<Outcome> send(Event event) {
        return topics.check(topic)
                .thenComposeAsync(
                        problem -> problem.isEmpty()
                                ? publish(event)
                                : CompletableFuture.completedFuture(unreachable(problem.get())),
                        sender)
                .exceptionally(this::failed);
    }

    @Override
    public int concurrency() {
        return KafkaChannels.MOST_IN_FLIGHT;
    }

    @Override
    public void close() {
        sender.shutdown();
    }

    private CompletableFuture<Outcome> publish(Event event) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        OutgoingMessageMetadata<RecordMetadata> receipt = new OutgoingMessageMetadata<>();
        channel.accept(Message.of(event.bytes())
                .addMetadata(receipt)
                .addMetadata(OutgoingKafkaRecordMetadata.<byte[]>builder()
                        .withKey(event.subject().getBytes(UTF_8))
                        .withHeaders(new RecordHeaders().add("content-type", Event.CONTENT_TYPE.getBytes(UTF_8)))
                        .build())
                .withAck(() -> {
                    RecordMetadata record = receipt.getResult();
                    outcome.complete(
                            new Outcome.Delivered("partition " + record.partition() + ", offset " + record.offset()));
                    return CompletableFuture.completedFuture(null);
                })
                .withNack(failure -> {
                    outcome.complete(failed(failure));
                    return CompletableFuture.completedFuture(null);
                }));
        return outcome;
    }

    private Outcome failed(Throwable failure) {
        return blamesTheRecord(failure)
                ? new Outcome.Unsendable(topics.explain(topic, failure))
                : unreachable(topics.explain(topic, failure));
    }

    /** SmallRye retries some of these itself, and then wraps them. */
    static boolean blamesTheRecord(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof RecordTooLargeException || cause instanceof InvalidRecordException);
    }

    private Outcome unreachable(String problem) {
        topics.doubt(topic);
        return new Outcome.Unreachable(problem);
    }
}
