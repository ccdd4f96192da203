package dev.landed.delivery.kafka;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.landed.base.yaml.Secret;
import dev.landed.delivery.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.jspecify.annotations.Nullable;

/**
 * The cluster of the {@code kafka} section. It checks a topic before a producer is let near it: a producer would block on a
 * missing topic, or have the broker create it.
 */
public final class KafkaCluster implements AutoCloseable {
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(30);

    /** What a record takes besides its key and value, with room to spare. */
    private static final int RECORD_OVERHEAD = 200;

    private final Map<String, Secret> properties;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AsyncLoadingCache<String, TopicCheck> checks = Caffeine.newBuilder()
            .expireAfterWrite(TRUSTED_FOR)
            .executor(threads)
            .buildAsync(this::checkNow);
    private final Map<String, TopicWriter> writers = new ConcurrentHashMap<>();

    private @Nullable Admin admin;
    private @Nullable ClientSettings adminSettings;

    /** What stands in the way of using a topic with these settings, if anything. */
    record TopicCheck(ClientSettings settings, Optional<String> problem, Optional<Partitions> partitions) {
        /** What stands in the way of this key alone, as far as that can be known before sending. */
        Optional<String> problemFor(byte[] key) {
            return partitions.filter(any -> settings.partitionsByKey()).flatMap(known -> known.problemFor(key));
        }
    }

    /** What stands in the way of sending to a topic, if anything, and the most bytes that one record may have. */
    public record Examination(Optional<String> problem, long largestRecord) {}

    /** Connects to nothing until it is asked about a topic. */
    public KafkaCluster(Map<String, Secret> properties) {
        this.properties = properties;
    }

    public Transport writer(String topic, KafkaChannels channels) {
        return writers.computeIfAbsent(
                topic,
                first -> new TopicWriter(
                        this,
                        topic,
                        ClientSettings.read(properties).attemptTimeout(),
                        settings -> channels.open(topic, settings),
                        threads));
    }

    /** For {@code doctor}, which has no channels: checks the topic, builds a plain producer, and asks what is allowed. */
    public CompletableFuture<Examination> examine(String topic) {
        return check(topic)
                .thenApplyAsync(
                        check -> {
                            ClientSettings settings = check.settings();
                            Optional<String> problem = check.problem()
                                    .or(() -> writeProblem(topic, settings))
                                    .or(() -> check.partitions().flatMap(Partitions::problem));
                            long largest = Math.min(
                                    settings.largestRequest(),
                                    problem.isEmpty() ? topicLimit(topic, settings) : Long.MAX_VALUE);
                            return new Examination(problem, largest - RECORD_OVERHEAD);
                        },
                        threads);
    }

    @Override
    public void close() {
        writers.values().forEach(TopicWriter::closeChannel);
        threads.execute(this::disconnect);
        threads.shutdown();
    }

    /** The answer is kept until it is old or {@link #doubt}ed. Each new one reads the settings' files again. */
    CompletableFuture<TopicCheck> check(String topic) {
        return checks.get(topic);
    }

    void doubt(String topic) {
        checks.asMap().computeIfPresent(topic, (key, check) -> check.isDone() ? null : check);
    }

    private TopicCheck checkNow(String topic) {
        ClientSettings settings = ClientSettings.read(properties);
        try {
            Partitions partitions = Partitions.of(describe(topic, settings, false));
            return new TopicCheck(settings, Optional.empty(), Optional.of(partitions));
        } catch (ExecutionException | TimeoutException | RuntimeException | LinkageError e) {
            if (!KafkaFailures.blamesTheTopic(e)) {
                // A new client resolves the bootstrap servers again, and logs in again.
                disconnect();
            }
            String advice = KafkaFailures.isTimeout(e) ? " " + ListenerProbe.advice(settings) : "";
            return new TopicCheck(
                    settings, Optional.of(KafkaFailures.explain(topic, e, settings) + advice), Optional.empty());
        }
    }

    private Optional<String> writeProblem(String topic, ClientSettings settings) {
        try {
            settings.allowOauthSources();
            new KafkaProducer<>(settings.forProducer(topic)).close(Duration.ZERO);
            // Some services that speak Kafka's protocol list no operations.
            Set<AclOperation> allowed = describe(topic, settings, true).authorizedOperations();
            return allowed == null || allowed.isEmpty() || allowed.contains(AclOperation.WRITE)
                    ? Optional.empty()
                    : Optional.of(KafkaFailures.notAuthorized(topic));
        } catch (ExecutionException | TimeoutException | RuntimeException | LinkageError e) {
            return Optional.of(KafkaFailures.explain(topic, e, settings));
        }
    }

    /** The topic's own limit counts compressed bytes, and reading it takes a grant that Landed does not ask for. */
    private long topicLimit(String topic, ClientSettings settings) {
        if (!settings.get("compression.type", "none").equals("none")) {
            return Long.MAX_VALUE;
        }
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        try {
            var configs =
                    await(connect(settings).describeConfigs(List.of(resource)).all(), settings);
            return Long.parseLong(requireNonNull(configs.get(resource))
                    .get("max.message.bytes")
                    .value());
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
            return Long.MAX_VALUE;
        }
    }

    private TopicDescription describe(String topic, ClientSettings settings, boolean withOperations)
            throws ExecutionException, TimeoutException {
        DescribeTopicsOptions options = new DescribeTopicsOptions()
                .includeAuthorizedOperations(withOperations)
                .timeoutMs(Math.toIntExact(settings.requestTimeout().toMillis()));
        return requireNonNull(
                await(connect(settings).describeTopics(List.of(topic), options).allTopicNames(), settings)
                        .get(topic));
    }

    /** A request's own timeout does not bound the client's first step, which waits a minute for any broker. */
    private static <T> T await(KafkaFuture<T> answer, ClientSettings settings)
            throws ExecutionException, TimeoutException {
        try {
            return answer.get(settings.requestTimeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ExecutionException(e);
        }
    }

    private synchronized Admin connect(ClientSettings settings) {
        if (admin == null || !settings.equals(adminSettings)) {
            disconnect();
            settings.allowOauthSources();
            admin = Admin.create(settings.forAdmin());
            adminSettings = settings;
        }
        return admin;
    }

    private synchronized void disconnect() {
        if (admin != null) {
            admin.close(Duration.ofMillis(500));
            admin = null;
        }
    }
}
