package dev.landed.delivery.kafka;

import dev.landed.base.yaml.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * What every Kafka client is built from: the user's properties over our defaults, as their files are at one moment. Two
 * are equal unless a file has changed in between, and then the clients must be built again.
 *
 * @param storeContents a hash of each key store and trust store, by its property
 */
public record ClientSettings(Map<String, String> properties, Map<String, Integer> storeContents) {
    static final List<String> STORES = List.of("ssl.keystore", "ssl.truststore");

    private static final String REQUEST_TIMEOUT = "request.timeout.ms";
    private static final String DELIVERY_TIMEOUT = "delivery.timeout.ms";
    private static final String LINGER = "linger.ms";
    private static final long USUAL_WAIT_MILLIS = 10_000;

    private static final Map<String, String> DEFAULTS = Map.of(
            "acks",
            "all",
            // Shorter than Kafka's own, since the store does the waiting and batching, and shows operators why.
            "max.block.ms",
            "5000",
            LINGER,
            "0",
            "reconnect.backoff.max.ms",
            "1000",
            // Azure's load balancers, and so Event Hubs, drop a connection in silence after 240 s without traffic.
            "connections.max.idle.ms",
            "180000",
            "metadata.max.age.ms",
            "180000",
            // Kafka would wait for an OAuth token for ever, and check it with a library that only brokers have.
            "sasl.login.connect.timeout.ms",
            "10000",
            "sasl.login.read.timeout.ms",
            "10000",
            "sasl.oauthbearer.jwt.validator.class",
            "org.apache.kafka.common.security.oauthbearer.ClientJwtValidator");

    /** The inside of a JAAS file's {@code KafkaClient { ... };}. A brace in quotes or in a comment does not end it. */
    private static final Pattern JAAS_ENTRY = Pattern.compile(
            "(?ms)(?:^|;)\\s*KafkaClient\\s*\\{((?:\"(?:\\\\.|[^\"\\\\])*+\"|//[^\\n]*+|/\\*.*?\\*/|[^}\"])*+)}");

    /** Reads again the files that the properties name. One that cannot be read just now counts as it was at the start. */
    public static ClientSettings read(Map<String, Secret> given) {
        Map<String, String> properties = new HashMap<>(DEFAULTS);
        given.forEach((name, value) -> properties.put(name, reread(value)));
        properties.computeIfPresent("sasl.jaas.config", (name, jaas) -> {
            Matcher entry = JAAS_ENTRY.matcher(jaas);
            return entry.find() ? entry.group(1).strip() : jaas;
        });

        // Kafka refuses a delivery timeout below the request timeout and the linger together.
        long linger = number(properties, LINGER, 0);
        long room = number(properties, DELIVERY_TIMEOUT, Integer.MAX_VALUE) - linger;
        properties.putIfAbsent(REQUEST_TIMEOUT, Long.toString(Math.max(1, Math.min(USUAL_WAIT_MILLIS, room))));
        long delivery = number(properties, REQUEST_TIMEOUT, 0) + linger + USUAL_WAIT_MILLIS;
        properties.putIfAbsent(DELIVERY_TIMEOUT, Long.toString(Math.min(delivery, Integer.MAX_VALUE)));

        Map<String, Integer> contents = new HashMap<>();
        STORES.forEach(store ->
                content(properties.get(store + ".location")).ifPresent(bytes -> contents.put(store, bytes.hashCode())));
        return new ClientSettings(Map.copyOf(properties), Map.copyOf(contents));
    }

    /** Whether an edit is one that only a restart applies. A changed file is not, since the clients follow it. */
    public static boolean differ(Map<String, Secret> running, Map<String, Secret> edited) {
        return !running.equals(edited) && !read(running).properties.equals(read(edited).properties);
    }

    /** Why no producer can be built from properties that are each valid alone, if that is so. */
    public Optional<String> conflict() {
        if (millis(DELIVERY_TIMEOUT).compareTo(requestTimeout().plus(millis(LINGER))) < 0) {
            return Optional.of("delivery.timeout.ms must be at least request.timeout.ms and linger.ms together");
        }
        Map<String, Object> plain = forProducer("");
        // A class may be in a plugin that only the daemon's machine has.
        ProducerConfig.configDef().configKeys().values().stream()
                .filter(key -> key.type == ConfigDef.Type.CLASS
                        && !key.name.endsWith(".serializer")
                        && !Objects.equals(DEFAULTS.get(key.name), plain.get(key.name)))
                .forEach(key -> plain.remove(key.name));
        plain.remove("config.providers");
        try {
            var unused = new ProducerConfig(plain);
            return Optional.empty();
        } catch (ConfigException e) {
            return Optional.of(KafkaFailures.withoutSecrets(String.valueOf(e.getMessage()), this));
        }
    }

    @Override
    public String toString() {
        return "Kafka properties " + new TreeSet<>(properties.keySet());
    }

    Map<String, Object> forProducer(String topic) {
        Map<String, Object> all = new HashMap<>(properties);
        all.putIfAbsent("client.id", "landed-" + topic);
        all.put("key.serializer", ByteArraySerializer.class.getName());
        all.put("value.serializer", ByteArraySerializer.class.getName());
        return all;
    }

    Map<String, Object> forAdmin() {
        Map<String, Object> all = new HashMap<>(properties);
        all.putIfAbsent("client.id", "landed");
        return all;
    }

    /**
     * Kafka reads an OAuth URL or file only if a system property lists it, which guards services whose users supply
     * properties. Ours come from the operator's own file.
     */
    void allowOauthSources() {
        allow("urls", "sasl.oauthbearer.token.endpoint.url");
        Stream.of("file", "private.key.file", "template.file")
                .forEach(file -> allow("files", "sasl.oauthbearer.assertion." + file));
    }

    Duration requestTimeout() {
        return millis(REQUEST_TIMEOUT);
    }

    /** The longest that checking the topic and then sending a record should take. */
    Duration attemptTimeout() {
        return requestTimeout()
                .plus(millis("max.block.ms"))
                .plus(millis(DELIVERY_TIMEOUT))
                .plusSeconds(1);
    }

    /** Whether Kafka's own hash of the key chooses a record's partition. */
    boolean partitionsByKey() {
        return get("partitioner.class", "").isEmpty() && !Boolean.parseBoolean(get("partitioner.ignore.keys", ""));
    }

    long largestRequest() {
        return number(properties, "max.request.size", 1024 * 1024);
    }

    String get(String name, String otherwise) {
        return properties.getOrDefault(name, otherwise);
    }

    /** The bytes of a file, one to a character, if it can be read. */
    static Optional<String> content(@Nullable String path) {
        try {
            return path == null || !Files.isRegularFile(Path.of(path))
                    ? Optional.empty()
                    : Optional.of(Files.readString(Path.of(path), StandardCharsets.ISO_8859_1));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private void allow(String kind, String property) {
        String source = properties.get(property);
        if (source != null) {
            System.getProperties()
                    .merge(
                            "org.apache.kafka.sasl.oauthbearer.allowed." + kind,
                            source,
                            (listed, added) ->
                                    List.of(listed.toString().split(",")).contains(source)
                                            ? listed
                                            : listed + "," + added);
        }
    }

    private Duration millis(String name) {
        return Duration.ofMillis(number(properties, name, 0));
    }

    /** A huge value means "for ever", and counts as the largest that Kafka's timeouts can be. */
    private static long number(Map<String, String> properties, String name, long otherwise) {
        String text = properties.getOrDefault(name, "");
        return text.matches("\\d+")
                ? new BigInteger(text)
                        .min(BigInteger.valueOf(Integer.MAX_VALUE))
                        .longValue()
                : otherwise;
    }

    private static String reread(Secret value) {
        try {
            return value.reread();
        } catch (UncheckedIOException e) {
            return value.reveal();
        }
    }
}
