package dev.landed.kafka;

import static java.util.Objects.requireNonNull;

import dev.landed.time.Durations;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes to one topic. It has its own producer and thread, so that a topic in trouble holds up no other. */
public final class TopicWriter implements AutoCloseable {
    private final KafkaCluster cluster;
    private final String topic;
    private final Duration timeout;

    /** Building a producer and handing it a record can both block. The two fields below belong to this thread. */
    private final ExecutorService thread = Executors.newSingleThreadExecutor();

    private @Nullable Producer<byte[], byte[]> producer;
    private @Nullable ClientSettings producerSettings;

    /** How a write ended, and where the record is or why it is not. */
    public record Receipt(Ending ending, String detail) {}

    public enum Ending {
        /** Every in-sync replica has it. */
        ACKNOWLEDGED,
        /** This record can never be written, and others can. */
        RECORD_REFUSED,
        FAILED
    }

    TopicWriter(KafkaCluster cluster, String topic, Duration timeout) {
        this.cluster = cluster;
        this.topic = topic;
        this.timeout = timeout;
    }

    /** Starts a write without blocking. It ends within {@link #timeout}, even if the client's own thread has died. */
    public CompletableFuture<Receipt> write(String key, byte[] value, Map<String, String> headers) {
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, key.getBytes(StandardCharsets.UTF_8), value);
        headers.forEach((name, text) -> record.headers().add(name, text.getBytes(StandardCharsets.UTF_8)));
        CompletableFuture<Receipt> receipt = new CompletableFuture<>();
        var unused = cluster.check(topic)
                .thenAcceptAsync(
                        check -> check.problem()
                                .ifPresentOrElse(
                                        problem -> receipt.complete(new Receipt(Ending.FAILED, problem)),
                                        () -> send(record, check.settings(), receipt)),
                        thread)
                .exceptionally(failure -> {
                    receipt.complete(new Receipt(Ending.FAILED, "The Kafka client was closed"));
                    return null;
                });
        Receipt late = new Receipt(
                Ending.FAILED,
                "Kafka did not answer within " + Durations.format(timeout) + " for topic " + topic + ".");
        return receipt.completeOnTimeout(late, timeout.toMillis(), TimeUnit.MILLISECONDS)
                .thenApply(ended -> {
                    if (ended.ending() == Ending.FAILED) {
                        cluster.doubt(topic);
                    }
                    return ended;
                });
    }

    public Duration timeout() {
        return timeout;
    }

    /** Writes that the producer already has may still finish. */
    @Override
    public void close() {
        onOwnThread(() -> closeProducer(timeout));
        thread.shutdown();
    }

    private void send(
            ProducerRecord<byte[], byte[]> record, ClientSettings settings, CompletableFuture<Receipt> receipt) {
        if (receipt.isDone()) {
            return;
        }
        try {
            Producer<byte[], byte[]> used = producerFor(settings);
            // Some failures leave a producer refusing every later record, so the next attempt gets a new one.
            var unused = receipt.thenAccept(ended -> {
                if (ended.ending() == Ending.FAILED) {
                    onOwnThread(() -> discard(used));
                }
            });
            var unusedToo = used.send(
                    record,
                    (written, failure) -> receipt.complete(
                            failure == null
                                    ? new Receipt(
                                            Ending.ACKNOWLEDGED,
                                            "partition " + written.partition() + ", offset " + written.offset())
                                    : failed(failure, settings)));
        } catch (RuntimeException | LinkageError e) {
            receipt.complete(failed(e, settings));
        }
    }

    private Receipt failed(Throwable failure, ClientSettings settings) {
        return new Receipt(
                KafkaFailures.blamesTheRecord(failure) ? Ending.RECORD_REFUSED : Ending.FAILED,
                KafkaFailures.explain(topic, failure, settings));
    }

    private Producer<byte[], byte[]> producerFor(ClientSettings settings) {
        if (producer == null || !settings.equals(producerSettings)) {
            closeProducer(settings.requestTimeout());
            producer = KafkaCluster.producer(topic, settings);
            producerSettings = settings;
        }
        return producer;
    }

    private void discard(Producer<byte[], byte[]> failed) {
        if (failed.equals(producer)) {
            closeProducer(requireNonNull(producerSettings).requestTimeout());
        }
    }

    private void closeProducer(Duration patience) {
        Producer<byte[], byte[]> closing = producer;
        producer = null;
        if (closing != null) {
            closing.close(patience);
        }
    }

    private void onOwnThread(Runnable work) {
        try {
            thread.execute(work);
        } catch (RejectedExecutionException closed) {
            // Closing has already let go of the producer.
        }
    }
}
