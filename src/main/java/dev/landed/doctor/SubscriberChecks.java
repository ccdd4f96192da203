package dev.landed.doctor;

import dev.landed.config.Config;
import dev.landed.config.Destination;
import dev.landed.config.Subscriber;
import dev.landed.delivery.KafkaTopics;
import dev.landed.delivery.WebhookClients;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLException;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** Reaches every subscriber, all at once, and sends none of them anything. */
final class SubscriberChecks {
    private static final String NAME = "subscriber";

    /** Ends a call once its connection stands. The client never retries after a ProtocolException. */
    private static final class Connected extends ProtocolException {
        private static final long serialVersionUID = 1;
    }

    private SubscriberChecks() {}

    static List<Check> of(Config config) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (KafkaTopics topics = new KafkaTopics(config.kafka())) {
            List<CompletableFuture<Check>> checks = config.subscribers().stream()
                    .map(subscriber -> problem(subscriber.destination(), topics, threads)
                            .thenApply(problem -> check(subscriber, problem)))
                    .toList();
            return checks.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdownNow();
        }
    }

    private static CompletableFuture<Optional<String>> problem(
            Destination destination, KafkaTopics topics, Executor threads) {
        if (destination instanceof Destination.Kafka kafka) {
            return topics.check(kafka.topic());
        }
        if (destination instanceof Destination.Webhook webhook) {
            return CompletableFuture.supplyAsync(() -> connect(webhook), threads);
        }
        return CompletableFuture.completedFuture(Optional.empty());
    }

    private static Check check(Subscriber subscriber, Optional<String> problem) {
        String who = subscriber.name() + " (" + subscriber.destination().describe() + ")";
        return problem.map(cause -> Check.failed(NAME, who + ": " + cause))
                .orElseGet(() -> Check.ok(
                        NAME,
                        who
                                + (subscriber.destination() instanceof Destination.Webhook
                                        ? " accepts connections. No request was sent."
                                        : " is within reach.")));
    }

    /** Not even a HEAD is sent, since some receivers start their job on any request. */
    private static Optional<String> connect(Destination.Webhook webhook) {
        OkHttpClient client = WebhookClients.of(webhook)
                .newBuilder()
                .addNetworkInterceptor(chain -> {
                    throw new Connected();
                })
                .build();
        try {
            client.newCall(new Request.Builder()
                            .url(webhook.url().reveal())
                            .head()
                            .build())
                    .execute()
                    .close();
            throw new IllegalStateException("The interceptor ends every call");
        } catch (Connected e) {
            return Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.of("its host cannot be used: " + e.getMessage() + ".");
        } catch (SSLException e) {
            return Optional.of("the TLS handshake failed. Check the certificate's dates and names, and ca-file.");
        } catch (IOException e) {
            return Optional.of("no connection could be made. Check the url, the network and any proxy.");
        } finally {
            client.connectionPool().evictAll();
        }
    }
}
