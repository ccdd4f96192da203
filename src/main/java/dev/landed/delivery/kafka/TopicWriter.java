package dev.landed.delivery.kafka;

import dev.landed.base.time.Durations;
import dev.landed.delivery.Outcome;
import dev.landed.delivery.Transport;
import dev.landed.event.Event;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The transport to one topic, which all of the topic's subscribers share for as long as the process runs. Since the
 * connector keeps every channel that it has opened, the channel is replaced only for new settings or a broken producer.
 */
final class TopicWriter implements Transport {
    private static final int CONCURRENCY = 1_000;

    private final KafkaCluster cluster;
    private final String topic;
    private final Duration timeout;
    private final Function<ClientSettings, TopicChannel> open;
    private final Executor threads;

    private @Nullable TopicChannel channel;
    private @Nullable CompletableFuture<TopicChannel> opening;

    /** @param threads for opening and closing a channel, which the dispatcher must not wait for */
    TopicWriter(
            KafkaCluster cluster,
            String topic,
            Duration timeout,
            Function<ClientSettings, TopicChannel> open,
            Executor threads) {
        this.cluster = cluster;
        this.topic = topic;
        this.timeout = timeout;
        this.open = open;
        this.threads = threads;
    }

    /** The attempt ends within {@link #timeout} and one more check of the topic, even if the client's own thread has died. */
    @Override
    public CompletableFuture<Outcome> send(Event event) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        var unused = cluster.check(topic)
                .thenCompose(check -> {
                    check.problem().ifPresent(problem -> outcome.complete(new Outcome.Unreachable(problem)));
                    // The producer would keep such records until they time out, in places that other partitions need.
                    check.problemFor(TopicChannel.key(event))
                            .ifPresent(problem -> outcome.complete(new Outcome.Failed(problem, Duration.ZERO)));
                    return outcome.isDone()
                            ? CompletableFuture.completedFuture(null)
                            : channelFor(check.settings()).thenAccept(used -> send(used, event, outcome));
                })
                .exceptionally(failure -> {
                    outcome.completeExceptionally(failure);
                    return null;
                });
        return outcome.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionallyCompose(failure -> failure instanceof TimeoutException
                        ? CompletableFuture.completedFuture(new Outcome.Unreachable("Kafka did not answer within "
                                + Durations.format(timeout) + " for topic " + topic + "."))
                        : CompletableFuture.failedFuture(failure))
                .thenCompose(ended -> {
                    if (ended instanceof Outcome.Unreachable || ended instanceof Outcome.Failed) {
                        cluster.doubt(topic);
                    }
                    return ended instanceof Outcome.Failed
                            ? confirmed(ended, event)
                            : CompletableFuture.completedFuture(ended);
                });
    }

    /** A failure is the record's own only if the topic still passes its check. */
    private CompletableFuture<Outcome> confirmed(Outcome failure, Event event) {
        return cluster.check(topic)
                .thenApply(check -> check.problem()
                        .<Outcome>map(Outcome.Unreachable::new)
                        .or(() -> check.problemFor(TopicChannel.key(event))
                                .map(problem -> new Outcome.Failed(problem, Duration.ZERO)))
                        .orElse(failure));
    }

    @Override
    public int concurrency() {
        return CONCURRENCY;
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    /** The channel stays open, for the topic's other subscribers and for the next term. */
    @Override
    public void close() {}

    synchronized void closeChannel() {
        if (channel != null) {
            var unused = CompletableFuture.runAsync(channel::close, threads);
            channel = null;
        }
    }

    private static void send(TopicChannel used, Event event, CompletableFuture<Outcome> outcome) {
        if (!outcome.isDone()) {
            var unused = outcome.whenComplete((ended, timedOut) -> {
                if (timedOut != null) {
                    used.markBroken();
                }
            });
            used.send(event, outcome);
        }
    }

    private synchronized CompletableFuture<TopicChannel> channelFor(ClientSettings settings) {
        if (channel != null && channel.usableWith(settings)) {
            return CompletableFuture.completedFuture(channel);
        }
        if (opening == null || opening.isDone()) {
            closeChannel();
            opening = CompletableFuture.supplyAsync(() -> keep(open.apply(settings)), threads);
        }
        return opening;
    }

    private synchronized TopicChannel keep(TopicChannel opened) {
        channel = opened;
        return opened;
    }
}
