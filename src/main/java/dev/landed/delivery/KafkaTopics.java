package dev.landed.delivery;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.landed.yaml.Secret;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Checks a topic before a producer is let near it. A producer would block on a missing topic, or have the broker create
 * it; the admin client does neither.
 */
public final class KafkaTopics implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(30);
    private static final Pattern SENSITIVE = Pattern.compile("password|jaas|secret|\\.key$");

    private final Map<String, Secret> properties;
    private final ExecutorService checks = Executors.newCachedThreadPool();
    private final AsyncLoadingCache<String, Optional<String>> problems =
            Caffeine.newBuilder().expireAfterWrite(TRUSTED_FOR).executor(checks).buildAsync(this::describe);
    private @Nullable Admin admin;

    public KafkaTopics(Map<String, Secret> properties) {
        this.properties = properties;
    }

    /** What stands in the way of using the topic, if anything. The answer is kept until it is old or {@link #doubt}ed. */
    public CompletableFuture<Optional<String>> check(String topic) {
        return problems.get(topic);
    }

    void doubt(String topic) {
        problems.asMap().computeIfPresent(topic, (key, check) -> check.isDone() ? null : check);
    }

    /** A failure of the Kafka client, in words for an operator. */
    String explain(String topic, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof ApiException)) {
            cause = cause.getCause();
        }
        if (cause instanceof UnknownTopicOrPartitionException) {
            return "Topic " + topic
                    + " does not exist, and Landed never creates one. Create it, and the backlog follows.";
        }
        if (cause instanceof AuthorizationException) {
            return "Kafka does not authorize Landed to use topic " + topic + ". Grant it Describe and Write.";
        }
        if (cause instanceof org.apache.kafka.common.errors.TimeoutException || cause instanceof TimeoutException) {
            return "Kafka did not answer in time for topic " + topic
                    + ". Check the brokers, kafka.bootstrap.servers and security.protocol.";
        }
        String words = withoutSecrets(
                requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()));
        return (cause instanceof AuthenticationException ? "Kafka refused the login: " : "The Kafka client failed: ")
                + words;
    }

    @Override
    public synchronized void close() {
        checks.shutdownNow();
        disconnect();
    }

    private Optional<String> describe(String topic) throws InterruptedException {
        try {
            connect()
                    .describeTopics(List.of(topic), new DescribeTopicsOptions().timeoutMs(TIMEOUT_MILLIS))
                    .allTopicNames()
                    // The option does not bound the client's first step, which waits a minute for any broker.
                    .get(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
            return Optional.empty();
        } catch (ExecutionException | TimeoutException | KafkaException | IllegalStateException e) {
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException
                    || e.getCause() instanceof AuthorizationException)) {
                // A new client resolves the bootstrap servers again, and reads its key stores again.
                disconnect();
            }
            return Optional.of(explain(topic, e));
        }
    }

    private synchronized Admin connect() {
        if (admin == null) {
            Map<String, Object> settings = new HashMap<>(Map.of("client.id", "landed"));
            properties.forEach((key, value) -> settings.put(key, value.reveal()));
            admin = Admin.create(settings);
        }
        return admin;
    }

    private synchronized void disconnect() {
        if (admin != null) {
            admin.close(Duration.ofMillis(500));
            admin = null;
        }
    }

    /** The client quotes the word of a JAAS line that it stumbled on, which may be a piece of the password. */
    private String withoutSecrets(String message) {
        Set<String> words = properties.entrySet().stream()
                .filter(property -> SENSITIVE.matcher(property.getKey()).find())
                .flatMap(property -> Pattern.compile("[\\s\"'=;]+")
                        .splitAsStream(property.getValue().reveal()))
                .collect(toSet());
        return Pattern.compile("'([^']*)'|[^\\s\"'=;]+").matcher(message).replaceAll(match -> {
            String quoted = match.group(1);
            boolean secret = quoted == null
                    ? words.contains(match.group()) && !match.group().matches("password|username|required")
                    : words.stream().anyMatch(word -> word.contains(quoted));
            return secret ? "****" : Matcher.quoteReplacement(match.group());
        });
    }
}
