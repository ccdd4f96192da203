package dev.landed.delivery.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.landed.delivery.Outcome;
import dev.landed.event.Event;
import io.smallrye.mutiny.operators.multi.processors.UnicastProcessor;
import io.smallrye.reactive.messaging.OutgoingMessageMetadata;
import io.smallrye.reactive.messaging.kafka.KafkaProducer;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.eclipse.microprofile.reactive.messaging.Message;

/** One open channel to one topic. It has its own producer and thread, so a topic in trouble holds up no other. */
final class TopicChannel {
    private final String topic;
    private final ClientSettings settings;
    private final KafkaProducer<?, ?> client;
    private final UnicastProcessor<Message<?>> messages = UnicastProcessor.create();

    private volatile boolean broken;

    @SuppressWarnings("unchecked") // The sink takes a message of any payload, and its type cannot say so.
    TopicChannel(
            String topic,
            ClientSettings settings,
            Flow.Subscriber<? extends Message<?>> sink,
            KafkaProducer<?, ?> client) {
        this.topic = topic;
        this.settings = settings;
        this.client = client;
        messages.subscribe((Flow.Subscriber<Message<?>>) sink);
    }

    /** Does not block. The outcome is a delivery once every in-sync replica has the record. */
    void send(Event event, CompletableFuture<Outcome> outcome) {
        OutgoingMessageMetadata<RecordMetadata> written = new OutgoingMessageMetadata<>();
        OutgoingKafkaRecordMetadata<byte[]> record = OutgoingKafkaRecordMetadata.<byte[]>builder()
                .withKey(key(event))
                .withHeaders(new RecordHeaders().add("content-type", Event.CONTENT_TYPE.getBytes(UTF_8)))
                .build();
        messages.onNext(Message.of(
                event.bytes(),
                List.of(record, written),
                () -> end(outcome, delivered(written.getResult())),
                failure -> end(outcome, failed(failure))));
    }

    static byte[] key(Event event) {
        return event.subject().getBytes(UTF_8);
    }

    boolean usableWith(ClientSettings latest) {
        return !broken && settings.equals(latest);
    }

    /** For a producer that has left a record unanswered beyond all of its own timeouts. */
    void markBroken() {
        broken = true;
    }

    /** Blocks while the records that the producer already has may still finish. */
    void close() {
        messages.onComplete();
        // The channel would close its producer only after each queued record has had its wait.
        Producer<?, ?> producer = client.unwrap();
        if (producer != null) {
            producer.close(settings.requestTimeout());
        }
        client.close();
    }

    private static Outcome delivered(RecordMetadata record) {
        return new Outcome.Delivered("partition " + record.partition() + ", offset " + record.offset());
    }

    private Outcome failed(Throwable failure) {
        // A producer that could not be built is tried again with the next record.
        if (client.unwrap() != null && KafkaFailures.blamesTheProducer(failure)) {
            markBroken();
        }
        if (KafkaFailures.mayBlameThePartition(failure)) {
            return new Outcome.Failed(KafkaFailures.ofPartition(topic, failure, settings), Duration.ZERO);
        }
        String why = KafkaFailures.explain(topic, failure, settings);
        return KafkaFailures.blamesTheRecord(failure) ? new Outcome.Unsendable(why) : new Outcome.Unreachable(why);
    }

    private static CompletionStage<Void> end(CompletableFuture<Outcome> attempt, Outcome outcome) {
        attempt.complete(outcome);
        return CompletableFuture.completedStage(null);
    }
}
